/** No commit lets a note reach more agents than before, unless the person chose that for it. */
import type { Author } from "../../log/ledger.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { Writer } from "../../log/writer.ts";
import { audienceOf, type Hiding, heldFor, hidingOf } from "../audience.ts";
import { bareWords, hiddenTwins } from "./hidden-words.ts";
import { touchedBy, trialOf } from "./trial.ts";

export function keepHidden(writer: Writer, { agent }: Author): void {
  const { state, records, arrived } = writer;
  const twinsOf = hiddenTwins(state);
  const ids = touchedBy(writer).map(({ id }) => id);
  for (const { type, id, text } of writer.restores ? arrived.concat(records) : records)
    if (type === "note" && (agent || twinsOf(text).length > 0) && !state.get(id)) ids.push(id);
  const trial = trialOf(writer, ids);
  const released = new Set<string>();
  for (const id of writer.released)
    if (!released.has(id)) for (const member of trial.links.chainOf(id)) released.add(member);

  for (const after of trial.entries) {
    if (!isListed(after) || hidingOf(after) || released.has(after.id)) continue;
    const before = state.get(after.id);
    const isNew = !before || !isListed(before);
    const earlier = earlierOf(state, trial, after, isNew ? undefined : before);
    const alike = earlier.filter(
      ({ text }) => text === after.text || bareWords(text) === bareWords(after.text),
    );
    // A move or a new date of words that agents have already hands nothing more out.
    const twins = isNew && !alike.some((entry) => !hidingOf(entry)) ? twinsOf(after.text) : [];
    const kept = earlier.map(hidingOf).filter((hiding) => hiding === "private" || hiding === "excluded");
    const repeated = [
      ...alike.filter(heldFor),
      ...twins.filter(({ id }) => !trial.get(id) || hidingOf(trial.get(id) as Entry)),
    ].map(hidingOf);
    const hiding = strictest([...kept, ...(agent ? repeated.map((each) => each && "repeat") : repeated)]);
    // Lines from a backup passed this check where they were made.
    if (hiding && (!writer.restores || twins.length > 0)) hide(writer, after, hiding);
    else if (audienceOf(after) === "everyone" && widensScope(agent, isNew ? alike : [before, ...alike]))
      writer.mark({ target: after.lineId, key: "excluded", value: "yes", why: "wider" });
  }
}

/** What stood in the note's place before the commit: itself, what it newly replaces, or what had replaced it. */
function earlierOf(state: State, trial: State, after: Entry, before?: Entry): Entry[] {
  const listed = (ids: readonly string[]): Entry[] =>
    ids.flatMap((id) => state.get(id) ?? []).filter(isListed);
  const older = listed(after.standing.replaces.filter((id) => !before?.standing.replaces.includes(id)));
  if (!before) return older;
  const isRevived = before.replaced && !after.replaced;
  const newer = isRevived ? listed(state.links.newerThan(after.id)) : [];
  return [before, ...older, ...newer.filter(({ id }) => trial.get(id)?.standing.undone)];
}

/** A chat may give every project a rule that the person stated, but no note that fewer agents had. */
function widensScope(agent: Author["agent"], alike: Entry[]): boolean {
  const audiences = alike.map((entry) => (heldFor(entry) === "wider" ? "wider" : audienceOf(entry)));
  if (!agent || audiences.includes("everyone")) return false;
  return agent.onlyRules || audiences.includes("project") || audiences.includes("wider");
}

function strictest(hidings: (Hiding | undefined)[]): Hiding | undefined {
  return hidings.includes("private") ? "private" : hidings.find(Boolean);
}

function hide(writer: Writer, { lineId: target }: Entry, hiding: Hiding): void {
  if (hiding === "private") writer.mark({ target, key: "private", value: "yes" });
  else if (hiding === "excluded" || hiding === "newer")
    writer.mark({ target, key: "excluded", value: "yes" });
  else
    writer.mark({
      target,
      key: "excluded",
      value: "yes",
      why: hiding === "chain" || hiding === "ended" ? "repeat" : hiding,
    });
}

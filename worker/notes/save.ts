/** Saving, for screens, scripts, the command and the tools: what a current note already says strengthens that note. */
import { dayAt } from "../language/day.ts";
import { MARKED_ATTRIBUTES, spellValue } from "../log/format/attributes.ts";
import { onTopic } from "../log/state/chains.ts";
import { dayOf, type Entry, isCurrent } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { saidBy } from "./edit.ts";
import { type Draft, inherit } from "./inheritance.ts";
import { isCandidate } from "./lessons.ts";
import { keepOpen, markAttributes } from "./marking.ts";
import { writeNote } from "./write.ts";

/** `twin` is a current note with the draft's text. Gives the id of the note that says it now. */
export function saveNote(writer: Writer, draft: Draft, older: Entry[], twin?: Entry): string {
  const { now, by } = writer;
  if (!twin) {
    const basis = basisOf(by, draft.basis, inherit(older, draft, now).shelf);
    return writeNote(writer, { origin: by, ...draft, ...basis, replaces: older.map(({ id }) => id) }).id;
  }
  const { shelf, basis, until } = twin.attributes;
  // A guess at when it ends is a new version, so that the gate sees whose word that is.
  if (by && draft.until && draft.until !== until && draft.basis && draft.basis !== "stated")
    return saveNote(writer, draft, [twin, ...older]);
  if (older.length === 0 && (draft.shelf ?? shelf) === shelf) {
    meetAgain(writer, twin, draft);
    return twin.id;
  }
  const given = Object.fromEntries(Object.entries(draft).filter(([, value]) => value !== undefined));
  const version = inherit(older, { ...saidBy(twin, older[0] ?? twin), ...given }, now);
  const isInForce = shelf === "rule" && !isCandidate(twin);
  markAttributes(writer, twin, {
    ...version,
    ...(isInForce ? {} : basisOf(by, draft.basis ?? basis, version.shelf)),
  });
  for (const { id } of older) writer.link(twin.id, id);
  return twin.id;
}

/** An agent's rule must earn its place, whatever it replaces, unless the person stated it. */
function basisOf(agent: string | undefined, basis: Draft["basis"], shelf?: Draft["shelf"]): Partial<Draft> {
  if (!agent) return { basis: basis ?? "stated" };
  if (shelf !== "rule" || basis === "stated") return { basis };
  return { basis: basis === "suggested" ? basis : "inferred", confirmed: false };
}

/** The note gains a signal, and takes what the repeat adds. It loses nothing. */
function meetAgain(writer: Writer, entry: Entry, said: Draft): void {
  const { state, now, by } = writer;
  const { attributes, standing } = entry;
  const day = dayAt(now, state.zone);
  const origin = by ? `${by}, ${day}` : (said.origin ?? undefined);
  // An agent cannot make a rule of its guess by saying it three times in a row.
  const hasCounted =
    by &&
    ((attributes.by === by && dayOf(entry) === day) || standing.signals.some(({ text }) => text === origin));
  if (!hasCounted) writer.signal(entry, { origin });
  const added = MARKED_ATTRIBUTES.filter(([name, each]) => each.inherited && spellValue(each, said[name]));
  markAttributes(writer, entry, {
    ...Object.fromEntries(added.map(([name]) => [name, said[name]])),
    topic: attributes.topic ? undefined : (said.topic ?? undefined),
    confirmed: (said.basis === "stated" && isCandidate(entry)) || undefined,
  });
  keepOpen(writer, entry);
  // Said again on a topic, the note is that topic's latest answer, as a new one would have been.
  for (const answer of said.topic ? onTopic(state, attributes.project, said.topic) : [])
    if (answer !== entry && isCurrent(answer, now) && answer.time <= now) writer.link(entry.id, answer.id);
}

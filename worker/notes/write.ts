/** The one way by which anything writes a note or a new version of one. */
import { parseTime } from "../language/time.ts";
import type { Basis, NoteRecord } from "../log/format/records.ts";
import { onTopic } from "../log/state/chains.ts";
import { type Entry, isCurrent, STATE_EXPIRES_AFTER } from "../log/state/entry.ts";
import { withText } from "../log/state/lookup.ts";
import type { Writer } from "../log/writer.ts";
import { keepOpen, markAttributes } from "./attributes.ts";
import { type Draft, FLAGS, inherit, type Version } from "./inheritance.ts";
import { findSecrets, secretRefusal } from "./secrets.ts";
import { isCandidate, isOnlyProposed, mayReachAgents } from "./visibility.ts";

/** There is no record if the draft's id was written before. An undone note then comes back, as the draft says it now. */
export function writeNote(writer: Writer, draft: Draft): { id: string; record?: NoteRecord } {
  const { state, now } = writer;
  const older = draft.replaces?.flatMap((id) => state.get(id) ?? []) ?? [];
  const version = inherit(older, draft, now);
  const known = version.id ? state.get(version.id) : undefined;
  if (known) {
    if (known.standing.undone && !known.erased) bringBack(writer, known, version);
    return { id: known.id };
  }
  // A task from long ago is history, and is not opened anew by being imported.
  if (version.shelf !== "state") version.stays = undefined;
  else version.stays ??= !version.at || now - parseTime(version.at) < STATE_EXPIRES_AFTER;
  const record = writer.note(version);
  const target = record.id;
  for (const key of FLAGS) if (version[key]) writer.mark({ target, key, value: "yes" });
  if (draft.private === false && older.some(({ attributes }) => attributes.private) && !writer.by)
    writer.markOnChain({ target, key: "private", value: "no" }, draft.replaces ?? []);
  holdSecret(writer, target, version);
  return { id: target, record };
}

/** An agent's secret is refused. A person's is kept from agents until they answer, unless they already have. */
export function holdSecret(writer: Writer, target: string, note: Version): void {
  const { state } = writer;
  for (const words of [note.text, note.source, note.section, note.topic]) {
    for (const secret of words ? findSecrets(words) : []) {
      const value = (words as string).slice(secret.start, secret.end);
      const isAllowed = [target, ...(note.replaces ?? [])]
        .flatMap((id) => state.links.chainOf(id))
        .flatMap((id) => state.get(id) ?? [])
        .some(
          ({ lineId, text, attributes }) =>
            state.marks.value(lineId, "excluded") === "no" && `${text} ${attributes.source}`.includes(value),
        );
      if (isAllowed) continue;
      if (writer.by) throw secretRefusal(secret);
      if (!note.private && !note.excluded)
        writer.mark({ target, key: "excluded", value: "yes", why: "secret" });
      return;
    }
  }
}

function bringBack(writer: Writer, entry: Entry, version: Version): void {
  writer.mark({ target: entry.lineId, key: "undone", value: "" });
  const { shelf, kind, importance, basis, until, section, topic, source } = version;
  // What the person set on it before the undo stays, so the flags are only ever raised.
  const raised = (["private", ...FLAGS] as const).filter((key) => version[key]).map((key) => [key, true]);
  markAttributes(writer, entry, {
    ...{ shelf: shelf ?? null, kind: kind ?? null, importance, basis: basis ?? null, until: until ?? null },
    ...{ section, topic, source },
    ...Object.fromEntries(raised),
  });
  const replaces = version.replaces ?? [];
  for (const of of entry.standing.replaces)
    if (!replaces.includes(of) && !entry.attributes.topic)
      writer.mark({ target: entry.id, key: "link", of, value: "no" });
  for (const id of replaces) if (!entry.standing.replaces.includes(id)) writer.link(entry.id, id);
}

/** As `writeNote`, but what a current note already says strengthens that note. `basis` is for a new one that names none. */
export function saveNote(
  writer: Writer,
  draft: Draft,
  { anyway, basis }: { anyway?: boolean; basis?: Basis } = {},
): { id: string; repeated: boolean } {
  const same = draft.at || draft.replaces?.length ? [] : withSameWords(writer, draft);
  const twin = !anyway && same.findLast(({ attributes }) => attributes.shelf === (draft.shelf ?? "journal"));
  if (twin) {
    meetAgain(writer, twin, draft);
    return { id: twin.id, repeated: true };
  }
  // Private words stay so on another shelf, and in a second copy.
  const isPrivate = draft.private ?? (same.some(({ attributes }) => attributes.private) || undefined);
  const { id } = writeNote(writer, { ...draft, private: isPrivate, basis: draft.basis ?? basis });
  return { id, repeated: false };
}

function withSameWords({ state, now, by }: Writer, { text, project }: Draft): Entry[] {
  return withText(state, text).filter(
    (entry) =>
      entry.attributes.project === (project ?? null) &&
      isCurrent(entry, now) &&
      // An agent must not learn of a hidden note by repeating it.
      (!by || mayReachAgents(entry) || isOnlyProposed(entry)),
  );
}

/** The note gains a signal, and takes what the repeat adds. It loses nothing. */
export function meetAgain(writer: Writer, entry: Entry, said: Partial<Draft>): void {
  writer.signal(entry, { origin: said.origin ?? undefined });
  const { attributes, standing } = entry;
  const added = {
    until: said.until ?? undefined,
    source: said.source ?? undefined,
    section: said.section ?? undefined,
    importance: said.importance === "normal" ? undefined : (said.importance ?? undefined),
    kind: said.kind === "observation" ? undefined : (said.kind ?? undefined),
    topic: attributes.topic ? undefined : (said.topic ?? undefined),
    private: said.private || undefined,
    confirmed: (said.basis === "stated" && isCandidate(entry)) || undefined,
  };
  markAttributes(writer, entry, added);
  const hidden = { private: added.private ?? attributes.private, excluded: standing.excluded };
  holdSecret(writer, entry.lineId, { text: added.source ?? "", section: added.section, ...hidden });
  if (attributes.shelf === "state") keepOpen(writer, entry);
  // Said again on a topic, the note is that topic's latest answer, as a new one would have been.
  for (const answer of said.topic ? onTopic(writer.state, attributes.project, said.topic) : []) {
    if (answer !== entry && isCurrent(answer, writer.now) && answer.time <= writer.now)
      writer.link(entry.id, answer.id);
  }
}

/** Writing and listing notes. */

import { chainOf, conflictsOf, onTopic } from "../log/state/chains.ts";
import { type Entry, isCurrent } from "../log/state/entry.ts";
import { findNote, withText } from "../log/state/lookup.ts";
import { projectKey } from "../log/state/projects.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { NoteToWrite, Writer } from "../log/writer.ts";
import type { NewNote, Note, Scope } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { isCandidate } from "../notes/visibility.ts";
import { checkedAttributes, checkedCount, checkedOptions, checkedText, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import type { Carryover } from "./scripting.ts";

export interface Saved {
  note: Note;
  /** A current note already said this, and was strengthened instead. */
  repeated: boolean;
}

export interface NoteInFull {
  note: Note;
  /** All versions in chain order, this one among them. */
  chain: Note[];
  conflicts: Note[];
}

export interface NoteCalls extends Pick<Carryover, "note" | "notes"> {
  /** `note` for the composer. `anyway` adds a note even if it repeats one. */
  save(input: NewNote, o?: { anyway?: boolean }): Promise<Undoable<Saved>>;
  /** Takes an id or a unique prefix. */
  noteInFull(id: string, o?: Pick<Scope, "asOf">): Promise<NoteInFull>;
}

export function noteCalls(core: Core): NoteCalls {
  const save: NoteCalls["save"] = async (input, { anyway = false } = {}) => {
    if (typeof input !== "object" || input === null)
      throw invalid('A note must be an object, such as { text: "…" }.');
    const note = { ...checkedAttributes(input), text: checkedText(input.text) };
    const replaces = input.replaces ?? [];
    if (!Array.isArray(replaces)) throw invalid("“replaces” must be a list of ids.");
    const { result, undo } = await core.act((writer) => {
      const project = projectKey(writer.state, input.project) ?? null;
      const known =
        anyway || note.at || replaces.length > 0 ? undefined : currentTwin(writer, { ...note, project });
      if (known) return { id: meetAgain(writer, known, note), repeated: true };
      const targets = [...new Set(replaces.map((id) => findNote(writer.state, id).id))];
      return {
        id: writer.note({ ...note, basis: note.basis ?? "stated", project, replaces: targets }).id,
        repeated: false,
      };
    });
    const { view } = await core.scoped({}, { eager: true });
    return {
      result: { note: presenter(view)(view.state.get(result.id) as Entry), repeated: result.repeated },
      undo,
    };
  };

  return {
    save,
    note: async (input) => (await save(input)).result.note,

    async notes(options) {
      const { offset = 0, limit = Number.POSITIVE_INFINITY } = checkedOptions(options);
      const [from, count] = [checkedCount("offset", offset, 0), checkedCount("limit", limit, 0)];
      const { view, project, includePrivate } = await core.scoped(options);
      const all = listedNotes(view.state, project, includePrivate);
      return { total: all.length, notes: all.slice(from, from + count).map(presenter(view)) };
    },

    async noteInFull(id, options) {
      const { view } = await core.scoped(options);
      const entry = findNote(view.state, id);
      const present = presenter(view);
      return {
        note: present(entry),
        chain: chainOf(view.state, entry).map(present),
        conflicts: conflictsOf(view, entry).map(present),
      };
    },
  };
}

function currentTwin(
  { state, now }: Writer,
  { text, project, shelf = "journal" }: NoteToWrite,
): Entry | undefined {
  return withText(state, text).findLast(
    (entry) =>
      entry.attributes.project === project && entry.attributes.shelf === shelf && isCurrent(entry, now),
  );
}

function meetAgain(writer: Writer, entry: Entry, said: NoteToWrite): string {
  const target = entry.lineId;
  writer.signal(entry, { origin: said.origin });
  if (said.private && !entry.attributes.private) writer.mark({ target, key: "private", value: "yes" });
  if (said.basis === "stated" && isCandidate(entry)) writer.mark({ target, key: "confirmed", value: "yes" });
  if (said.topic) answerTopic(writer, entry, said.topic);
  return entry.id;
}

/** Said again on a topic, the note is that topic's latest answer, as a new one would have been. */
function answerTopic(writer: Writer, entry: Entry, topic: string): void {
  if (!entry.attributes.topic) writer.mark({ target: entry.lineId, key: "topic", value: "yes", text: topic });
  for (const answer of onTopic(writer.state, entry.attributes.project, topic)) {
    if (answer !== entry && isCurrent(answer, writer.now) && answer.time <= writer.now)
      writer.link(entry.id, answer.id);
  }
}

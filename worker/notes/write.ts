/** The one way by which anything writes a note or a new version of one. */
import { parseTime } from "../language/time.ts";
import { isImport, isWorded, MARKED_ATTRIBUTES } from "../log/format/attributes.ts";
import type { NoteRecord } from "../log/format/records.ts";
import { type Entry, STATE_EXPIRES_AFTER } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { isPrivate } from "./audience.ts";
import { type Draft, FLAGS, inherit, type Version } from "./inheritance.ts";
import { markAttributes } from "./marking.ts";

/** There is no record if the draft's id was written before. An undone note then comes back, as the draft says it now. */
export function writeNote(writer: Writer, draft: Draft): { id: string; record?: NoteRecord } {
  const { state, now } = writer;
  const older = state.all(draft.replaces ?? []);
  const version = inherit(older, draft, now);
  const known = version.id ? state.get(version.id) : undefined;
  if (known) {
    if (known.standing.undone && !known.erased) bringBack(writer, known, version);
    return { id: known.id };
  }
  // A task from long ago is history, and is not opened anew by being imported.
  if (version.shelf !== "state") version.stays = undefined;
  else
    version.stays ??=
      !isImport(version.via) || !version.at || now - parseTime(version.at) < STATE_EXPIRES_AFTER;
  const record = writer.note(version);
  const target = record.id;
  for (const key of FLAGS) if (version[key]) writer.mark({ target, key, value: "yes" });
  if (!writer.by && (draft.private === false || draft.excluded === false)) {
    writer.released.add(target);
    if (draft.private === false && older.some(isPrivate))
      writer.markOnChain({ target, key: "private", value: "no" }, draft.replaces ?? []);
  }
  return { id: target, record };
}

function bringBack(writer: Writer, entry: Entry, version: Version): void {
  writer.mark({ target: entry.lineId, key: "undone", value: "" });
  // What the person set on it before the undo stays, so words are only ever added and flags raised.
  const said = [
    ...MARKED_ATTRIBUTES.map(([name, attribute]) => [
      name,
      version[name] || (attribute.type === "flag" || isWorded(attribute) ? undefined : null),
    ]),
    ...FLAGS.map((flag) => [flag, version[flag] || undefined]),
  ];
  markAttributes(writer, entry, Object.fromEntries(said));
  const replaces = version.replaces ?? [];
  for (const of of entry.standing.replaces)
    if (!replaces.includes(of) && !entry.attributes.topic)
      writer.mark({ target: entry.id, key: "link", of, value: "no" });
  for (const id of replaces) if (!entry.standing.replaces.includes(id)) writer.link(entry.id, id);
}

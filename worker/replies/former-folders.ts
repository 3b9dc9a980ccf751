/** Earlier releases kept a context in a linked folder, and read replies from an inbox there. This winds that up. */
import { headerOf } from "../context/instructions.ts";
import { decodeText } from "../import/encoding.ts";
import { hashOf } from "../log/format/ids.ts";
import type { Folder } from "../platform/ports.ts";
import { parseReplies } from "./parse.ts";
import { LINE_BREAK } from "./pieces.ts";

const WRITTEN = /^CARRYOVER(?:-answers)?\.md$/;
const INBOX = /^CARRYOVER-inbox(?:\.held-\d+)?\.md$/;
/** A file without it is someone else's. */
const OURS = "<!-- Written by Carryover.";

/** Removes our files, and gives what waits. `settled`: the hashes of what was accepted or dismissed. */
export async function windUp(folder: Folder, project: string | null, settled: string[]): Promise<string> {
  const read = async (name: string): Promise<string> =>
    decodeText(new Uint8Array((await (await folder.read(name))?.arrayBuffer()) ?? []));
  const names = (await folder.list()).map(({ name }) => name);
  for (const name of names)
    if (WRITTEN.test(name) && (await read(name)).includes(OURS)) await folder.remove(name);

  const inboxes = names
    .filter((name) => INBOX.test(name))
    .sort(Intl.Collator("en", { numeric: true }).compare);
  const lines = (await Promise.all(inboxes.map(read))).join("\n").split(LINE_BREAK);
  const cuts = [0, ...parseReplies(lines.join("\n")).flatMap(({ line, lastLine }) => [line - 1, lastLine])];
  const waiting = cuts.flatMap((from, index) => {
    const text = lines
      .slice(from, cuts[index + 1])
      .join("\n")
      .trim();
    if (!/[\p{L}\p{N}]/u.test(text) || settled.includes(hashOf([text], 16))) return [];
    // Between the blocks stand the lines of agents that forgot the first and the last one.
    return index % 2 === 1 ? text : `${headerOf(project, "inbox")}\n${text}\nEND`;
  });
  if (waiting.length === 0) for (const name of inboxes) await folder.remove(name);
  return waiting.join("\n\n");
}

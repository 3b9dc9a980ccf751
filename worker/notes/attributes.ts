/** Changing what a written note says beside its text. */
import type { Entry } from "../log/state/entry.ts";
import { WORDED_KEYS } from "../log/state/marks.ts";
import type { Writer } from "../log/writer.ts";
import { type Draft, FLAGS } from "./inheritance.ts";

const CLEARED = { shelf: "journal", kind: "observation", importance: "normal", basis: "none", until: "none" };

/** Marks what differs. Undefined leaves an attribute as it is, and null clears it. */
export function markAttributes(writer: Writer, entry: Entry, said: Partial<Draft>): void {
  const { lineId: target, attributes, standing } = entry;
  for (const key of Object.keys(CLEARED) as (keyof typeof CLEARED)[]) {
    const value = said[key] ?? CLEARED[key];
    if (said[key] === undefined || value === (attributes[key] ?? CLEARED[key])) continue;
    writer.mark({ target, key, value });
    if (key === "shelf" && value === "state") keepOpen(writer, entry);
  }
  for (const key of WORDED_KEYS) {
    const text = said[key] ?? undefined;
    if (said[key] !== undefined && text !== attributes[key]) writer.mark({ target, key, value: "yes", text });
  }
  const flags = { ...standing, private: attributes.private };
  for (const key of ["private", ...FLAGS] as const) {
    if (said[key] === undefined || Boolean(said[key]) === flags[key]) continue;
    const mark = { target, key, value: said[key] ? "yes" : "no" };
    if (key === "private" || key === "excluded") writer.markOnChain(mark);
    else writer.mark(mark);
  }
  // Making it private, or not, answers the question that it was held back for.
  const isAnswered = said.private !== undefined && Boolean(said.private) !== attributes.private;
  if (isAnswered && standing.held && said.excluded !== false)
    writer.mark({ target, key: "excluded", value: "" });
}

/** A task from release 1 expires by age, until it is taken up again. */
export function keepOpen(writer: Writer, { lineId: target, attributes }: Entry): void {
  if (!attributes.stays) writer.mark({ target, key: "stays", value: "yes" });
}

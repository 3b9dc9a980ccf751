/** Changing what a written note says beside its text. */
import { isWorded, MARKED_ATTRIBUTES, spellValue } from "../log/format/attributes.ts";
import type { Entry } from "../log/state/entry.ts";
import type { Writer } from "../log/writer.ts";
import { type Draft, FLAGS } from "./inheritance.ts";

/** Marks what differs. Undefined leaves an attribute as it is, and null clears it. */
export function markAttributes(writer: Writer, entry: Entry, said: Partial<Draft>): void {
  const { lineId: target, attributes, standing } = entry;
  // A task that is put on its shelf does not expire by age.
  const given = {
    ...said,
    stays: said.shelf === "state" && attributes.shelf !== "state" ? true : said.stays,
  };
  for (const [key, attribute] of MARKED_ATTRIBUTES) {
    const wanted = given[key as keyof Draft];
    const spelled = spellValue(attribute, wanted);
    if (wanted === undefined || spelled === spellValue(attribute, attributes[key])) continue;
    const cleared = attribute.type === "flag" ? "no" : String(attribute.default ?? "none");
    if (isWorded(attribute)) writer.mark({ target, key, value: "yes", text: spelled });
    else if (key !== "private") writer.mark({ target, key, value: spelled || cleared });
    else {
      writer.markOnChain({ target, key, value: spelled || cleared });
      // Making it private, or not, answers the question that it was held back for.
      if (standing.held && said.excluded === undefined) writer.mark({ target, key: "excluded", value: "" });
    }
  }
  for (const key of FLAGS) {
    if (said[key] === undefined || Boolean(said[key]) === standing[key]) continue;
    const mark = { target, key, value: said[key] ? "yes" : "no" };
    if (key === "excluded") writer.markOnChain(mark);
    else writer.mark(mark);
  }
}

/** A task that was imported long after its date expires by age, until it is taken up again. */
export function keepOpen(writer: Writer, entry: Entry): void {
  if (entry.attributes.shelf === "state") markAttributes(writer, entry, { stays: true });
}

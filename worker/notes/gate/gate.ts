/** The one check that every change passes where it is first made. It compares what agents would get before and after. */
import type { Author } from "../../log/ledger.ts";
import type { Writer } from "../../log/writer.ts";
import { checkAuthority } from "./authority.ts";
import { holdSecrets } from "./holding-secrets.ts";
import { keepHidden } from "./widening.ts";

export function gate(writer: Writer, author: Author): void {
  // Erasing takes a note from everyone, and only the person can do it.
  const erases = !author.agent && writer.records.some(({ type }) => type === "erased");
  if (erases || (writer.records.length === 0 && !writer.restores)) return;
  checkAuthority(writer, author);
  keepHidden(writer, author);
  holdSecrets(writer);
}

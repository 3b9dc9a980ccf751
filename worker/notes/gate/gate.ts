/** The one check that every change passes where it is first made. It compares what agents would get before and after. */
import type { Author } from "../../log/ledger.ts";
import type { Writer } from "../../log/writer.ts";
import { loadSecretPatterns } from "../secrets.ts";
import { checkAuthority } from "./authority.ts";
import { holdSecrets } from "./holding-secrets.ts";
import { keepHidden } from "./widening.ts";

/** For a writer that has not loaded the vendors' patterns, secrets are still told by shape and place. */
export async function loadGate(): Promise<typeof gate> {
  await loadSecretPatterns([]);
  return gate;
}

function gate(writer: Writer, author: Author): void {
  // Erasing takes a note from everyone, and only the person can do it.
  const erases = !author.agent && writer.records.some(({ type }) => type === "erased");
  if (erases || (writer.records.length === 0 && !writer.restores)) return;
  checkAuthority(writer, author);
  keepHidden(writer, author);
  holdSecrets(writer);
}

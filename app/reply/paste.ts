/** A paste anywhere in the app that holds a reply opens its diff. */
import { signal } from "@preact/signals";
import { parseReplies } from "../../worker/replies/parse.ts";
import { navigate } from "../shell/router.ts";

export interface Pasted {
  text: string;
  /** It came by a paste just now, so the diff may take the focus. */
  fresh?: boolean;
  /** What accepting it did. */
  outcome?: string;
}

/** The answer under review. It stays in memory alone, as it may hold text that is erased later. */
export const pasted = signal<Pasted>({ text: "" });

export async function reopenReply(text: string): Promise<void> {
  pasted.value = { text };
}

/** True if the text held a block and its diff was opened. */
export function offerReply(text: string): boolean {
  if (parseReplies(text).length === 0) return false;
  pasted.value = { text, fresh: true };
  navigate("/reply");
  return true;
}

export function watchForReplies(): void {
  // Capturing comes before any field's own handler.
  window.addEventListener(
    "paste",
    (event) => {
      if (!offerReply(event.clipboardData?.getData("text/plain") ?? "")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}

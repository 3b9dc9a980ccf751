/** A paste anywhere in the app that holds a reply opens its diff. */
import { signal } from "@preact/signals";
import { parseReplies } from "../../worker/replies/parse.ts";
import { navigate } from "../shell/router.ts";
import { toast } from "../ui/toast.ts";
import { forgetChoices } from "../ui/useChoices.ts";

/** In characters: all that the page reads of a paste in one go, or puts in a field. */
export const LONG = 20_000;
export const PASTED_CHOICES = "pasted-reply";

export interface Pasted {
  text: string;
  /** It came by a paste just now, so the diff may take the focus. */
  fresh?: boolean;
  /** What accepting it did. */
  outcome?: string;
}

/** The answer under review. It stays in memory alone, as it may hold text that is erased later. */
export const pasted = signal<Pasted>({ text: "" });

export function takeText(text: string, { fresh = false } = {}): void {
  forgetChoices(PASTED_CHOICES);
  pasted.value = { text, fresh };
}

/** True if the text held a reply and its diff was opened. */
export function offerReply(text: string): boolean {
  if (!holdsReply(text)) return false;
  takeText(text, { fresh: true });
  navigate("/reply");
  return true;
}

/** Opens Reply with what the clipboard holds, or with its field if the browser will not tell. */
export async function pasteReply(): Promise<void> {
  const copied = await navigator.clipboard?.readText().catch(() => undefined);
  if (copied === undefined) toast("The browser did not allow reading the clipboard. Paste into the field.");
  else if (!/\S/.test(copied)) toast("The clipboard holds no text. Copy the chat's answer first.");
  else takeText(copied, { fresh: true });
  navigate("/reply");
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

/** Of a long text, the page reads only where its first and its last reply would start. The worker reads it all. */
export function holdsReply(text: string): boolean {
  const starts = text.length <= LONG ? [0] : [text.indexOf("CARRYOVER"), text.lastIndexOf("CARRYOVER")];
  return starts.some(
    (start) => start >= 0 && parseReplies(text.slice(Math.max(0, start - 100), start + LONG)).length > 0,
  );
}

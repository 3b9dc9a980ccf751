/** A paste anywhere in the app that holds a reply opens its diff. */
import { signal } from "@preact/signals";
import { navigate } from "../shell/router.ts";
import { toast } from "../ui/toast.ts";
import { forgetChoices } from "../ui/useChoices.ts";

/** In characters: all that the page reads of a paste in one go, or puts in a field. */
export const LONG = 20_000;
export const PASTED_CHOICES = "pasted-reply";

const HEADER = /CARRYOVER[*_`:]{0,5}\s/;
const LINE_END = /[;；]{2}|\n\W{0,12}END\b/;
/** A context's own instructions. */
const TEMPLATE = /<(?:how I want|block id>|id>)/;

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

/** True if the text seemed to hold a reply, and Reply was opened. */
export function offerReply(text: string): boolean {
  if (!seemsReply(text)) return false;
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

/** The parser is too large for the first load, and a long text too slow for the page. Reply reads it properly. */
function seemsReply(text: string): boolean {
  return [text.search(HEADER), text.lastIndexOf("CARRYOVER")].some((at) => {
    const opening = at < 0 ? "" : text.slice(at, at + LONG);
    return opening.search(HEADER) === 0 && LINE_END.test(opening) && !TEMPLATE.test(opening.slice(0, 200));
  });
}

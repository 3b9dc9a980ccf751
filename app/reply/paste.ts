/** A paste anywhere in the app that holds a reply opens its diff. */
import { signal } from "@preact/signals";
import type { Choices } from "../../worker/replies/plan.ts";
import { navigate } from "../shell/router.ts";
import { tabStorage } from "../ui/storage.ts";
import { toast } from "../ui/toast.ts";

/** In characters: all that the page reads of a paste in one go, or puts in a field. */
export const LONG = 20_000;
const KEPT = "reply-under-review";

const HEADER = /CARRYOVER[*_`:]{0,5}\s/;
const LINE_END = /[;；]{2}|\n\W{0,12}END\b/;
/** A context's own instructions. */
const TEMPLATE = /<(?:how I want|block id>|id>)/;

export interface Pasted {
  text: string;
  /** The person's ticks, and "Goes to" for each block. */
  choices?: Choices;
  into?: Record<number, string | null>;
  /** When it came by a paste. The diff then takes the focus. */
  pastedAt?: number;
  /** It offers no change, so nothing is lost with it. */
  isIdle?: boolean;
  /** What accepting it did. */
  outcome?: string;
}

/** The answer under review. It may hold text that is erased later, so it is stored only while the page reloads. */
export const pasted = signal<Pasted>({ text: "" });

/** A reply that still waits stays, with its ticks, and the text joins it. */
export function openReply(text: string): void {
  const { outcome, isIdle, ...before } = pasted.peek();
  const waits = !outcome && !isIdle && seemsReply(before.text);
  const isWhole = !waits || text.startsWith(before.text);
  const joined = isWhole ? text : before.text.includes(text) ? before.text : `${before.text}\n\n${text}`;
  pasted.value = { ...(waits && before), text: joined, pastedAt: performance.now() };
  navigate("/reply");
}

/** True if the text seemed to hold a reply, and Reply was opened. */
export function offerReply(text: string): boolean {
  const isReply = seemsReply(text);
  if (isReply) openReply(text);
  return isReply;
}

/** Opens Reply with what the clipboard holds, or with its field if the browser will not tell. */
export async function pasteReply(): Promise<void> {
  const copied = await navigator.clipboard?.readText().catch(() => undefined);
  if (copied === undefined) toast("The browser did not allow reading the clipboard. Paste into the field.");
  else if (!/\S/.test(copied)) toast("The clipboard holds no text. Copy the chat's answer first.");
  else openReply(copied);
  navigate("/reply");
}

export function watchForReplies(): void {
  const keep = (): boolean => {
    const { text, choices, into, outcome } = pasted.peek();
    return !text || Boolean(outcome) || tabStorage.set(KEPT, JSON.stringify({ text, choices, into }));
  };
  const kept = tabStorage.get(KEPT);
  // An update from the release before leaves the bare text.
  if (kept) pasted.value = kept.startsWith('{"text":') ? JSON.parse(kept) : { text: kept };
  tabStorage.set(KEPT, null);
  addEventListener("pagehide", keep);
  addEventListener("pageshow", () => tabStorage.set(KEPT, null));
  addEventListener("beforeunload", (event) => {
    if (!keep()) event.preventDefault();
    // The person may stay after all.
    tabStorage.set(KEPT, null);
  });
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

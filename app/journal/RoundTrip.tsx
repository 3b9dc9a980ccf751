import type { JSX } from "preact";
import { CopyContext } from "../context/CopyContext.tsx";
import { pasteReply } from "../reply/paste.ts";

/** Both ends of a chat, on the first screen. */
export function RoundTrip(): JSX.Element {
  return (
    <div class="round-trip row">
      <button type="button" onClick={() => pasteReply()}>
        Paste a reply
      </button>
      <CopyContext />
    </div>
  );
}

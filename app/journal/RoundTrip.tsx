import type { JSX } from "preact";
import { CopyContext } from "../context/CopyContext.tsx";
import { pasteReply } from "../reply/paste.ts";
import { Button } from "../ui/Button.tsx";

/** Both ends of a chat, on the first screen. */
export function RoundTrip(): JSX.Element {
  return (
    <div class="round-trip row">
      <Button label="Paste a reply" onClick={() => pasteReply()} />
      <CopyContext />
    </div>
  );
}

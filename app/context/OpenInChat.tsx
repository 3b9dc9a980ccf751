import type { JSX } from "preact";
import type { Copyable } from "../../worker/context/preview.ts";
import type { Copier } from "./useCopy.tsx";

const CHATS = { ChatGPT: "https://chatgpt.com/", Claude: "https://claude.ai/new" };
/** In characters. Many servers refuse a request whose first line passes 8 KB. */
const LONGEST_ADDRESS = 8000;

/** Links that start a chat with the context. Neither site promises to read it, so it is copied as well. */
export function OpenInChat({ context, copier }: { context: Copyable; copier: Copier }): JSX.Element | null {
  if (context.secrets.length > 0) return null;
  const query = `?q=${encodeURIComponent(context.text)}`;
  const fits = Object.values(CHATS).every((address) => (address + query).length <= LONGEST_ADDRESS);
  const done = fits
    ? "Context copied too, in case the chat opens empty."
    : "Context copied. Paste it into the chat.";
  return (
    <div class="stack tight">
      <div class="row">
        {Object.entries(CHATS).map(([name, address]) => (
          <a
            key={name}
            class="button"
            href={fits ? address + query : address}
            target="_blank"
            rel="noreferrer"
            aria-describedby="open-in-chat"
            onClick={() => copier.copyAtOnce(context, done)}
          >
            Open in {name}
          </a>
        ))}
      </div>
      <p id="open-in-chat" class="small muted">
        {fits
          ? "The text goes into the web address, so that site gets it at once, and it stays in your browser's history."
          : "This text is too long to go into a web address, so it is copied for you to paste. A smaller size goes into the address instead."}
      </p>
    </div>
  );
}

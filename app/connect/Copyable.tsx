import type { JSX } from "preact";
import { useAction } from "../notebook/useAction.ts";
import { copyText } from "../ui/clipboard.ts";
import { Icon } from "../ui/Icon.tsx";
import { toast } from "../ui/toast.ts";

/** Text for a terminal or a file, with a button that copies it. */
export function Copyable({ text, label = text }: { text: string; label?: string }): JSX.Element {
  const copy = useAction(async () => {
    await copyText(text);
    toast("Copied.");
  });
  return (
    <div class="row copyable">
      <pre class="grow">{text}</pre>
      <button type="button" aria-label={`Copy ${label}`} onClick={() => copy.run()}>
        <Icon name="copy" /> Copy
      </button>
    </div>
  );
}

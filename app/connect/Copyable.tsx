import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { copyText } from "../ui/clipboard.ts";
import { toast } from "../ui/toast.ts";

/** Text for a terminal or a file, with a button that copies it. */
export function Copyable({ text, label = text }: { text: string; label?: string }): JSX.Element {
  const copy = async (): Promise<void> => {
    await copyText(text);
    toast("Copied.");
  };
  return (
    <div class="row copyable">
      <pre class="grow">{text}</pre>
      <Button icon="copy" label="Copy" aria-label={`Copy ${label}`} run={copy} />
    </div>
  );
}

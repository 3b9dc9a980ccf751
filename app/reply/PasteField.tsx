import type { JSX } from "preact";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { plural } from "../ui/format.ts";
import { LONG, openReply, pasted, pasteReply } from "./paste.ts";

/** A long text never enters the field: laying it out would freeze the page. */
export function PasteField({ text, isSmall }: { text: string; isSmall: boolean }): JSX.Element {
  const isLong = text.length > LONG;
  function takeLong(event: Event, coming?: string | null): void {
    if (!coming || coming.length <= LONG) return;
    event.preventDefault();
    openReply(coming);
  }
  return (
    <div class="stack tight">
      <Field
        label="The agent's answer"
        rows={isSmall ? 3 : 6}
        dir="auto"
        spellcheck={false}
        data-main-field
        placeholder={isLong ? `${plural(text.length, "character")} pasted.` : "Paste here"}
        value={isLong ? "" : text}
        onPaste={(event) => takeLong(event, event.clipboardData?.getData("text/plain"))}
        onBeforeInput={(event) => takeLong(event, event.data)}
        onText={(typed) => (pasted.value = { text: typed })}
      />
      <Button
        icon="reply"
        label="Paste from the clipboard"
        class={isSmall || text ? undefined : "primary"}
        onClick={pasteReply}
      />
    </div>
  );
}

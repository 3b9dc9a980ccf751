import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { toast } from "../ui/toast.ts";
import { offerFiles } from "./offer.ts";

export function Pickers(): JSX.Element {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    // A file's path does not reach the worker unless it is its name.
    const chosen = [...(input.files ?? [])].map(
      (file) => new File([file], file.webkitRelativePath || file.name),
    );
    input.value = "";
    if (chosen.length === 0) toast("That folder holds no files.");
    offerFiles(chosen);
  };
  return (
    <section class="drop-zone stack">
      <h2>Drop files or a folder here</h2>
      <p class="muted small">
        The export of a ChatGPT or Claude account, MEMORY.md and other Markdown, a spreadsheet as CSV, the
        files of another memory tool, a Carryover backup, or a zip of any of these.
      </p>
      <div class="row">
        <Button icon="upload" label="Choose files" class="primary" onClick={() => files.current?.click()} />
        <Button icon="folder" label="Choose a folder" onClick={() => folder.current?.click()} />
      </div>
      <input ref={files} type="file" multiple hidden aria-label="Files to import" onChange={take} />
      <input
        ref={folder}
        type="file"
        {...{ webkitdirectory: true }}
        hidden
        aria-label="Folder to import"
        onChange={take}
      />
    </section>
  );
}

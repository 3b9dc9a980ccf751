import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { asOf, project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Select } from "../ui/Choice.tsx";
import { quoted } from "../ui/format.ts";
import { currentRequest, lastCopiedProject } from "./request.ts";
import { useCopy } from "./useCopy.tsx";

/** One press copies the open project's context. Under "All projects" it is that of the project last copied. */
export function CopyContext(): JSX.Element {
  const { copy, busy, dialog } = useCopy();
  const { data } = useRead("projects");
  const [key, setKey] = useState(lastCopiedProject);
  const offered = project.value === undefined ? (data?.projects ?? []) : [];
  const fallback = key === null && data?.withoutProject === 0 ? offered[0] : undefined;
  const chosen = offered.find((one) => one.key === key) ?? fallback;
  const name = project.value ?? chosen?.name ?? null;
  const ask = () =>
    notebook.contextPreview({ ...currentRequest(), query: "", project: name, asOf: asOf.value });
  const done = `Context copied${name === null ? "" : ` for ${quoted(name)}`}. Paste it into any chat.`;
  return (
    <>
      <Button
        icon="copy"
        label="Copy for a chat"
        class="primary"
        aria-busy={busy}
        disabled={project.value === undefined && !data}
        onClick={() => copy(ask, done)}
      />
      {offered.length > 0 && (
        <Select
          label="Project to copy"
          options={[["", "for no project"], ...offered.map((one) => [one.key, `for ${one.name}`] as const)]}
          value={chosen?.key ?? ""}
          onChange={setKey}
        />
      )}
      {dialog}
    </>
  );
}

import type { JSX } from "preact";
import type { DiffReply } from "../../worker/replies/diff.ts";
import { choiceOf, textOf } from "../shell/scope.ts";

interface Props {
  reply: DiffReply;
  projects: string[];
  onChange(into: string | null): void;
}

export function Destination({ reply: { project, isNewProject }, projects, onChange }: Props): JSX.Element {
  return (
    <label class="row small muted reply-destination">
      Goes to
      <select
        value={textOf(project)}
        onChange={({ currentTarget }) => onChange(choiceOf(currentTarget.value) ?? null)}
      >
        <option value={textOf(null)}>No project</option>
        {[...new Set([...projects, project ?? []].flat())].map((name) => (
          <option key={name} value={textOf(name)}>
            {name === project && isNewProject ? `${name} (a new project)` : name}
          </option>
        ))}
      </select>
    </label>
  );
}

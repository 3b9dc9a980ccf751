import type { JSX } from "preact";
import type { Project } from "../../worker/api/projects.ts";
import { nameNow } from "../shell/scope.ts";
import { Choice } from "../ui/Choice.tsx";

interface Props {
  label: string;
  projects: Project[];
  value: string | null;
  onChange: (project: string | null) => void;
}

/** Where a note holds. */
export function ProjectField({ label, projects, value, onChange }: Props): JSX.Element {
  const chosen = value === null ? "" : (nameNow(value, projects) ?? value);
  const names = new Set(["", ...projects.map(({ name }) => name), chosen]);
  return (
    <Choice
      label={label}
      options={[...names].map((name) => [name, name || "No project"])}
      value={chosen}
      onChange={(name) => onChange(name || null)}
    />
  );
}

import type { JSX } from "preact";
import { nameOf, pinned, projectOptions } from "../shell/scope.ts";
import { Choice } from "../ui/Choice.tsx";

interface Props {
  label: string;
  value: string | null;
  /** Gets the project `pinned`. */
  onChange: (project: string | null) => void;
}

/** Where a note holds. */
export function ProjectField({ label, value, onChange }: Props): JSX.Element {
  const name = nameOf(value);
  return (
    <Choice
      label={label}
      options={[["", "No project"], ...projectOptions(name)]}
      value={name ?? ""}
      onChange={(chosen) => onChange(pinned(chosen || null))}
    />
  );
}

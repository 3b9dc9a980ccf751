import type { JSX } from "preact";
import { BASES, type Basis, IMPORTANCES } from "../../worker/log/format/records.ts";
import type { NewNote } from "../../worker/notes/note.ts";

/** As a form holds them: an empty string is no value. */
export type Attributes = Omit<NewNote, "text" | "project" | "replaces">;

const TIME_HINT = "A day such as 2026-03-09, or 2026-03-09T14:30+01:00";

const WORDED = [
  ["source", "Source", "Where it can be checked: an address, or a file and line"],
  ["origin", "Origin", "The chat, file or day that it came from"],
  ["topic", "Topic", "The question that it answers. A later note on this topic replaces it"],
  ["section", "Section", "The heading that it stands under"],
  ["at", "Happened", TIME_HINT],
  ["until", "True until", TIME_HINT],
] as const;

interface Props {
  value: Attributes;
  onChange: (change: Attributes) => void;
}

/** Every attribute but the shelf and the kind, which the composer keeps in sight. */
export function AttributeFields({ value, onChange }: Props): JSX.Element {
  return (
    <>
      <div class="columns">
        <Choice
          label="Importance"
          options={IMPORTANCES}
          value={value.importance ?? "normal"}
          onChange={(importance) => onChange({ importance })}
        />
        <Choice
          label="Basis"
          options={["", ...BASES] as Basis[]}
          value={value.basis}
          onChange={(basis) => onChange({ basis })}
        />
      </div>
      <div class="columns">
        {WORDED.map(([key, label, hint]) => (
          <div key={key} class="field">
            <label for={`attribute-${key}`}>{label}</label>
            <input
              id={`attribute-${key}`}
              aria-describedby={`hint-${key}`}
              dir="auto"
              value={value[key] ?? ""}
              onInput={(event) => onChange({ [key]: event.currentTarget.value })}
            />
            <small id={`hint-${key}`}>{hint}</small>
          </div>
        ))}
      </div>
      <label>
        <input
          type="checkbox"
          checked={value.private === true}
          onChange={(event) => onChange({ private: event.currentTarget.checked })}
        />
        Private: never handed to an agent
      </label>
    </>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T | undefined;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <label class="field">
      {label}
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => onChange(event.currentTarget.value as T)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {option || "none"}
          </option>
        ))}
      </select>
    </label>
  );
}

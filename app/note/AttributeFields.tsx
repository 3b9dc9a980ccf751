import type { JSX } from "preact";
import { type Basis, IMPORTANCES } from "../../worker/log/format/records.ts";
import type { NewNote } from "../../worker/notes/note.ts";
import { Choice } from "../ui/Choice.tsx";
import { Field } from "../ui/Field.tsx";
import { BASIS_WORDS, KIND_OPTIONS, optionsOf } from "../ui/plain-words.ts";

/** As a form holds them: an empty string is no value. */
export type Attributes = Omit<NewNote, "text" | "project" | "replaces">;

const TYPED = [
  ["when", "When does this matter?", "text", "Tasks that should bring it up, in other words"],
  ["until", "True until", "date", "Agents stop hearing it when this day ends"],
  ["at", "Happened", "date", "If not on the day you wrote it"],
  ["source", "Source", "text", "Where to check it: an address or a file"],
  ["origin", "From", "text", "The agent, chat or file that it came from"],
  ["topic", "Topic", "text", "A later note on this topic replaces it"],
  ["section", "Heading", "text", "Notes under one heading stand together"],
] as const;

interface Props {
  value: Attributes;
  onChange: (change: Attributes) => void;
}

/** The attributes that most notes do without. */
export function AttributeFields({ value, onChange }: Props): JSX.Element {
  return (
    <div class="columns">
      {TYPED.map(([key, label, type, hint]) => (
        <Field
          key={key}
          label={label}
          hint={hint}
          {...(type === "date" ? { type, max: "9999-12-30" } : { dir: "auto" })}
          value={(type === "date" ? value[key]?.slice(0, 10) : value[key]) ?? ""}
          onText={(text) => onChange({ [key]: text })}
        />
      ))}
      <Choice
        label="Kind"
        options={KIND_OPTIONS}
        value={value.kind ?? "observation"}
        onChange={(kind) => onChange({ kind })}
      />
      <Choice
        label="Importance"
        options={optionsOf(IMPORTANCES)}
        value={value.importance ?? "normal"}
        onChange={(importance) => onChange({ importance })}
      />
      <Choice
        label="How it is known"
        options={[["", "Not said"], ...Object.entries(BASIS_WORDS)]}
        value={value.basis ?? ""}
        onChange={(basis) => onChange({ basis: basis as Basis })}
      />
    </div>
  );
}

import type { JSX } from "preact";
import { Choice } from "../ui/Choice.tsx";
import { KIND_OPTIONS, SHELF_OPTIONS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";
import { filterValue, includes, including, withFilter } from "./filter-text.ts";

interface Props {
  query: string;
  onChange: (query: string) => void;
}

export function Filters({ query, onChange }: Props): JSX.Element {
  const choice = (
    label: string,
    name: string,
    options: readonly (readonly [string, string])[],
  ): JSX.Element => {
    const value = filterValue(query, name);
    const known = options.some(([each]) => each === value) || value === "";
    const all = [["", "Any"] as const, ...options, ...(known ? [] : [[value, value] as const])];
    return (
      <Choice
        {...{ label, value }}
        options={all}
        onChange={(next) => onChange(withFilter(query, name, next))}
      />
    );
  };
  const day = (label: string, name: string): JSX.Element => (
    <label class="field">
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={filterValue(query, name)}
        onChange={(event) => onChange(withFilter(query, name, event.currentTarget.value))}
      />
    </label>
  );
  return (
    <fieldset class="search-filters" aria-label="Filters">
      {choice("Kept as", "shelf", SHELF_OPTIONS)}
      {choice("Kind", "kind", KIND_OPTIONS)}
      {day("Since", "since")}
      {day("Until", "until")}
      <Tick
        class="small"
        checked={includes(query, "struck")}
        onChange={(isOn) => onChange(including(query, "struck", isOn))}
      >
        Include outdated notes: retracted or expired
      </Tick>
    </fieldset>
  );
}

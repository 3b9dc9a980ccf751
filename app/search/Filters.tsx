import type { JSX } from "preact";
import { KINDS } from "../../worker/log/format/records.ts";
import { SHELF_OPTIONS } from "../ui/plain-words.ts";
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
    const labels = new Map([["", "Any"], ...options]);
    return (
      <label class="field">
        {label}
        <select
          value={value}
          onChange={(event) => onChange(withFilter(query, name, event.currentTarget.value))}
        >
          {[...new Set([...labels.keys(), value])].map((each) => (
            <option key={each} value={each}>
              {labels.get(each) ?? each}
            </option>
          ))}
        </select>
      </label>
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
      {choice(
        "Kind",
        "kind",
        KINDS.map((kind) => [kind, kind[0].toUpperCase() + kind.slice(1)]),
      )}
      {day("Since", "since")}
      {day("Until", "until")}
      <label class="small">
        <input
          type="checkbox"
          checked={includes(query, "struck")}
          onChange={(event) => onChange(including(query, "struck", event.currentTarget.checked))}
        />
        Include outdated notes: retracted or expired
      </label>
    </fieldset>
  );
}

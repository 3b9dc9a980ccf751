import type { JSX } from "preact";
import { KINDS, SHELVES } from "../../worker/log/format/records.ts";
import { filterValue, includes, including, withFilter } from "./filter-text.ts";

interface Props {
  query: string;
  onChange: (query: string) => void;
}

export function Filters({ query, onChange }: Props): JSX.Element {
  const choice = (label: string, name: string, values: readonly string[]): JSX.Element => {
    const value = filterValue(query, name);
    return (
      <label class="field">
        {label}
        <select
          value={value}
          onChange={(event) => onChange(withFilter(query, name, event.currentTarget.value))}
        >
          {[...new Set(["", ...values, value])].map((each) => (
            <option key={each} value={each}>
              {each || "any"}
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
      {choice("Shelf", "shelf", SHELVES)}
      {choice("Kind", "kind", KINDS)}
      {day("Since", "since")}
      {day("Until", "until")}
      <label class="small">
        <input
          type="checkbox"
          checked={includes(query, "struck")}
          onChange={(event) => onChange(including(query, "struck", event.currentTarget.checked))}
        />
        Include retracted and expired notes
      </label>
    </fieldset>
  );
}

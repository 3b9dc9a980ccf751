import type { JSX } from "preact";
import { setParams } from "../shell/router.ts";
import { Choice, type Choosing } from "../ui/Choice.tsx";
import { Field } from "../ui/Field.tsx";
import { KIND_OPTIONS, SHELF_OPTIONS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";
import { filterValue, includes, including, withFilter } from "./filter-text.ts";

export function Filters({ query }: { query: string }): JSX.Element {
  const set = (name: string, value: string): void => setParams({ q: withFilter(query, name, value) });
  const choice = (label: string, name: string, known: Choosing<string>["options"]): JSX.Element => {
    const value = filterValue(query, name);
    const options = [["", "Any"] as const, ...known];
    if (!options.some(([each]) => each === value)) options.push([value, value]);
    return <Choice label={label} options={options} value={value} onChange={(next) => set(name, next)} />;
  };
  const day = (label: string, name: string): JSX.Element => (
    <Field
      label={label}
      type="date"
      max="9999-12-31"
      value={filterValue(query, name)}
      onChange={(event) => set(name, event.currentTarget.value)}
    />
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
        onChange={(isOn) => setParams({ q: including(query, "struck", isOn) })}
      >
        Include outdated notes: retracted or expired
      </Tick>
    </fieldset>
  );
}

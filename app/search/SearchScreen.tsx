import "./search.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { UndoneNotes } from "../erase/UndoneNotes.tsx";
import { isComposing } from "../note/keys.ts";
import { TeamHits } from "../projects/TeamNotes.tsx";
import { route, setParams } from "../shell/router.ts";
import { asOf, project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Filters } from "./Filters.tsx";
import { withFilter, withoutFilters } from "./filter-text.ts";
import { Results } from "./Results.tsx";
import { Syntax } from "./Syntax.tsx";

/** A half-typed pattern or date is often broken or slow, so those wait for a pause. */
const HALF_TYPED = /(^|\s)\/|\b(on|after|before|since|until):/i;
/** A slash, and then no other, or signs that no path has. */
const UNCLOSED = /^\/(?:[^/]+|.*[\\()[\]|^$*+].*(?<!\/[gi]{0,2}))$/;
const PAUSE = 300;

export default function SearchScreen(): JSX.Element {
  const typed = route.value.params.get("q") ?? "";
  const [paused, setPaused] = useState(typed);
  const [showsFilters, setShowsFilters] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const results = useRef<HTMLDivElement>(null);
  const waits = HALF_TYPED.test(typed);
  const query = waits ? paused : typed;
  const words = withoutFilters(withFilter(query, "include", ""));

  useEffect(() => {
    const timer = setTimeout(() => setPaused(typed), waits ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [typed, waits]);
  useEffect(() => {
    if (field.current?.value === "") field.current.focus();
  }, []);

  /** The arrows go from the field through the hits and back. */
  function step(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || isComposing(event)) return;
    const stops = [field.current, ...(results.current?.querySelectorAll<HTMLElement>(".note-open") ?? [])];
    const at = stops.indexOf(event.target as HTMLElement);
    if (at < 0 || !stops[at + by]) return;
    event.preventDefault();
    stops[at + by]?.focus();
  }

  return (
    <Screen title="Search">
      <search class="stack" onKeyDown={step}>
        <form
          class="search-bar"
          onSubmit={() => {
            setPaused(typed);
            // On a phone this puts the keyboard away.
            if (matchMedia("(pointer: coarse)").matches) field.current?.blur();
          }}
        >
          <input
            ref={field}
            type="search"
            class="grow"
            aria-label="Search notes"
            placeholder="Words or a question"
            dir="auto"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            enterkeyhint="search"
            data-main-field
            value={typed}
            onInput={({ currentTarget }) => setParams({ q: currentTarget.value })}
          />
          <Button
            icon="filter"
            label="Filters"
            aria-expanded={showsFilters}
            onClick={() => setShowsFilters(!showsFilters)}
          />
        </form>
        {showsFilters && <Filters query={typed} />}
        {UNCLOSED.test(withoutFilters(query)) && (
          <p class="notice small">Searched as words. To search for a pattern, end it with another slash.</p>
        )}
        <div ref={results}>{query.trim() === "" ? <Syntax /> : <Results query={query} />}</div>
        {words.length > 1 && !asOf.value && project.value !== null && (
          <TeamHits query={words} project={project.value} />
        )}
        {words.length > 1 && <UndoneNotes query={words} />}
      </search>
    </Screen>
  );
}

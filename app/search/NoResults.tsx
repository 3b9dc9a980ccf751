import type { ComponentChildren, JSX } from "preact";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { searchInstead, withoutFilters } from "./filter-text.ts";

/** Its children are further ways to widen the search. */
export function NoResults({ query, children }: { query: string; children: ComponentChildren }): JSX.Element {
  const { data: model } = useRead("model");
  const unfiltered = withoutFilters(query);
  const unquoted = query.replace(/["“”„]/g, "");
  const instead = (label: string, wider: string): JSX.Element | false =>
    wider !== "" && wider !== query.trim() && <Button label={label} onClick={() => searchInstead(wider)} />;
  return (
    <Empty icon="search" title="No note matches">
      <p>{model?.failure ?? "Try other words, or fewer of them."}</p>
      <div class="row">
        {instead("Search without filters", unfiltered)}
        {unfiltered === query.trim() && instead("Search without quotes", unquoted.trim())}
        {children}
      </div>
      {model === null && (
        <p>
          To find notes that say it in other words, <a href="#/settings">turn on search by meaning</a>.
        </p>
      )}
    </Empty>
  );
}

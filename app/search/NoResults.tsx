import type { ComponentChildren, JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { withoutFilters } from "./filter-text.ts";

interface Props {
  query: string;
  onAsk: (query: string) => void;
  /** Further ways to widen the search. */
  children: ComponentChildren;
}

export function NoResults({ query, onAsk, children }: Props): JSX.Element {
  const { data: model } = useQuery(() => notebook.model(), [], { status: "model" });
  const unfiltered = withoutFilters(query);
  const unquoted = query.replace(/["“”„]/g, "");
  const instead = (label: string, wider: string): JSX.Element | false =>
    wider !== "" && wider !== query.trim() && <Button label={label} onClick={() => onAsk(wider)} />;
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
          To find notes that say it in other words,{" "}
          <a href={hrefOf("/settings")}>turn on search by meaning</a>.
        </p>
      )}
    </Empty>
  );
}

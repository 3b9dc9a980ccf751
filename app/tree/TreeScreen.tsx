import "./tree.css";
import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TreeView } from "../../worker/api/tree-view.ts";
import { MissingSummaries } from "../context/MissingSummaries.tsx";
import { OneProject } from "../context/OneProject.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf, route, setParams } from "../shell/router.ts";
import { project, scope } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Screen } from "../ui/Screen.tsx";
import { Segmented } from "../ui/Segmented.tsx";
import { announce } from "../ui/toast.ts";
import { Picture } from "./Picture.tsx";
import { nameOf } from "./periods.ts";
import { Summary } from "./Summary.tsx";

const LINE_CHOICES = [4, 8, 16, 32, 64].map((lines) => [lines, String(lines)] as const);
const [USUAL_LINES, MOST_LINES] = [16, 500];
/** In pixels: a finger's width. */
const NARROWEST_CELL = 44;

const zoomTo = (block?: string): void => setParams({ block }, { push: true });

export default function TreeScreen(): JSX.Element {
  const { params } = route.value;
  const block = params.get("block") ?? undefined;
  const asked = Math.floor(Number(params.get("lines")));
  const lines = asked >= 1 ? Math.min(asked, MOST_LINES) : USUAL_LINES;
  const [frame, columns] = useColumns();
  const { data, busy, error, retry } = useQuery(
    () => notebook.treeView({ ...scope.value, block, lines, columns }),
    [scope.value, block, lines, columns],
  );
  const shownProject = useRef(project.value);
  useEffect(() => {
    // A block belongs to one project.
    if (shownProject.current !== project.value) setParams({ block: undefined });
    shownProject.current = project.value;
  }, [project.value]);

  return (
    <Screen title="Tree" lead="Your journal in summaries: fine near the present, coarse far from it." wide>
      {!block && <OneProject thing="tree" />}
      <div ref={frame} class="stack">
        <Failure error={error} retry={error?.name === "NotFound" ? undefined : retry} />
        {error && block && <a href={hrefOf("/tree")}>Show the whole tree</a>}
        {data && <Blocks tree={data} lines={lines} />}
        {!data && busy && <Busy />}
        {!data && !busy && !error && (
          <Empty icon="tree" title="No journal notes here yet">
            <p>
              The tree grows as you <a href={hrefOf("/")}>write down what happens</a>. Rules, facts and work
              in progress are never summarised.
            </p>
          </Empty>
        )}
      </div>
    </Screen>
  );
}

function Blocks({ tree, lines }: { tree: TreeView; lines: number }): JSX.Element {
  const { path, shown, picture, list, missing } = tree;
  const isWhole = path.length === 0;
  const way = useRef<HTMLElement>(null);
  const before = useRef(shown.id);
  useEffect(() => {
    if (before.current === shown.id) return;
    before.current = shown.id;
    announce(`Showing ${nameOf(shown)}`);
    // The button that was pressed is gone.
    if (document.activeElement === document.body) way.current?.querySelector("h2")?.focus();
  }, [shown.id]);
  const zoomUp = (depth: number): void => zoomTo(depth === 0 ? undefined : path[depth].id);

  return (
    <>
      <nav ref={way} class="row tree-way" aria-label="Zoom">
        <button type="button" disabled={isWhole} onClick={() => zoomUp(path.length - 1)}>
          <Icon name="minus" /> Zoom out
        </button>
        {path.map((place, depth) => (
          <button
            key={place.id}
            type="button"
            class="quiet"
            title={nameOf(place)}
            onClick={() => zoomUp(depth)}
          >
            {depth === 0 ? "All" : place.count.toLocaleString("en")} <Icon name="right" />
          </button>
        ))}
        <h2 tabIndex={-1}>{isWhole ? `All ${plural(shown.count, "note")}` : plural(shown.count, "note")}</h2>
      </nav>
      <Picture top={picture} onZoom={zoomTo} />
      {(!isWhole || (shown.count > 1 && !shown.open)) && (
        <div class="card">
          <Summary key={shown.id} block={shown} />
        </div>
      )}
      {isWhole && (
        <div class="row spread">
          <h2>The cover</h2>
          <div class="row small muted">
            Lines
            <Segmented
              label="Lines"
              options={LINE_CHOICES}
              value={lines}
              onChange={(chosen) => setParams({ lines: chosen })}
            />
          </div>
        </div>
      )}
      {isWhole ? <MissingSummaries blocks={missing} /> : list.length > 0 && <h2>What it holds</h2>}
      {list.length > 0 && (
        <ol class="list tree-list" aria-label="Blocks, oldest first">
          {list.map((block) => (
            <li key={block.id}>
              <Summary block={block}>
                <button
                  type="button"
                  aria-label={`Zoom in: ${nameOf(block)}`}
                  onClick={() => zoomTo(block.id)}
                >
                  <Icon name="plus" /> Zoom in
                </button>
              </Summary>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}

function useColumns(): [RefObject<HTMLDivElement | null>, number] {
  const frame = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(8);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const measure = (): void => setColumns(Math.max(2, Math.floor(element.clientWidth / NARROWEST_CELL)));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [frame, columns];
}

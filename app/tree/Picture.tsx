import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../../worker/api/tree-view.ts";
import { daysOf, nameOf } from "./periods.ts";

const KINDS: Record<Cell["kind"], string> = {
  written: "written summary",
  automatic: "automatic summary",
  single: "single note",
  "kept-back": "private or no longer true",
};

interface Props {
  top: Cell;
  onZoom: (block: string) => void;
}

/** A block above its halves, and those above theirs. It is one stop for Tab; arrow keys move within it. */
export function Picture({ top, onZoom }: Props): JSX.Element {
  const figure = useRef<HTMLElement>(null);
  const zoomedHere = useRef(false);
  useLayoutEffect(() => {
    if (zoomedHere.current) figure.current?.querySelector("button")?.focus({ preventScroll: true });
    zoomedHere.current = false;
  }, [top.id]);

  const branch = (cell: Cell, level: number): JSX.Element => (
    <div key={cell.id} class="tree-branch" style={{ width: `${100 * cell.share}%` }}>
      <button
        type="button"
        class={`tree-cell ${cell.kind}${cell.inCover ? " in-cover" : ""}`}
        data-level={level}
        tabIndex={level === 0 ? 0 : -1}
        title={`${nameOf(cell)}\n${cell.text || KINDS[cell.kind]}`}
        aria-label={`${nameOf(cell)}, ${KINDS[cell.kind]}${cell.inCover ? ", in the cover" : ""}`}
        aria-current={level === 0 ? "true" : undefined}
        onKeyDown={moveFocus}
        onClick={() => {
          zoomedHere.current = level > 0;
          if (level > 0) onZoom(cell.id);
        }}
      >
        <span>
          <strong>{countOf(cell)}</strong>
          <span class="tree-unit"> {cell.count === 1 ? "note" : "notes"}</span>
          <span class="tree-days">, {daysOf(cell)}</span>
        </span>
        <span class="tree-words" dir="auto">
          {cell.text}
        </span>
      </button>
      {cell.parts.length > 0 && (
        <div class="tree-parts">{cell.parts.map((part) => branch(part, level + 1))}</div>
      )}
    </div>
  );

  return (
    <figure ref={figure} class="tree-picture stack tight">
      {branch(top, 0)}
      <figcaption class="row small muted">
        <span class="grow tree-hint">Oldest on the left. Choose a block to zoom in.</span>
        {keysOf(top).map(([kind, name]) => (
          <span key={kind} class="tree-key">
            <span class={`tree-cell ${kind}`} /> {name}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** Only for what the picture holds. */
function keysOf(top: Cell): [kind: string, name: string][] {
  const kindsIn = (cell: Cell): string[] => [
    cell.kind,
    cell.inCover ? "in-cover" : "",
    ...cell.parts.flatMap(kindsIn),
  ];
  const shown = kindsIn(top);
  return Object.entries({ ...KINDS, "in-cover": "in the cover" }).filter(([kind]) => shown.includes(kind));
}

/** Five digits do not fit the narrowest cell. */
function countOf({ count }: Cell): string {
  return count < 10_000 ? count.toLocaleString("en") : `${Math.round(count / 1000)}k`;
}

function moveFocus(event: KeyboardEvent): void {
  const cell = event.currentTarget as HTMLElement;
  const branch = cell.parentElement;
  const row = [...(cell.closest("figure")?.querySelectorAll(`[data-level="${cell.dataset.level}"]`) ?? [])];
  const targets: Record<string, Element | null | undefined> = {
    ArrowLeft: row[row.indexOf(cell) - 1],
    ArrowRight: row[row.indexOf(cell) + 1],
    ArrowUp: branch?.parentElement?.closest(".tree-branch")?.firstElementChild,
    ArrowDown: branch?.querySelector(":scope > .tree-parts button"),
  };
  if (!(event.key in targets) || event.altKey) return;
  event.preventDefault();
  (targets[event.key] as HTMLElement | undefined)?.focus();
}

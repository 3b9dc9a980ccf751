/**
 * Rows of any height, scrolled with the page. Browsers cap an element's height at about 17 million pixels, so
 * only a stretch of rows is laid out at full size; the rows before and after it are squeezed into two spacers,
 * and the stretch follows the reader.
 */
import { observeWindowOffset, observeWindowRect, Virtualizer, windowScroll } from "@tanstack/virtual-core";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useVisitState } from "../shell/visits.ts";

const STRETCH = 2000;
const EDGE = 100;
/** In pixels. */
const [TYPICAL_HEIGHT, SPACERS_HEIGHT] = [72, 4_000_000];

interface Props {
  label: string;
  count: number;
  /** Keeps a row's state and height when rows arrive above it. Undefined for a row that is not loaded. */
  keyOf: (index: number) => string | undefined;
  /** The rows [from, to) are in the page: fetch them. */
  onRange: (from: number, to: number) => void;
  /** Null for a row that is not loaded yet, which then takes the typical height. */
  children: (index: number) => ComponentChildren;
}

type Rows = Virtualizer<Window, HTMLElement>;
/** The stretch's first row, and the row that must stay where the reader has it. */
type Stretch = { first: number; hold?: { index: number; past: number } };

export function VirtualList({ label, count, keyOf, onRange, children }: Props): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const [, redraw] = useState({});
  const due = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [top, setTop] = useState(0);
  const [wanted, setWanted] = useVisitState<Stretch>(label, { first: 0 });
  const size = Math.min(count, STRETCH);
  const outside = count - size;
  const first = Math.min(wanted.first, outside);
  const squeezed = Math.min(TYPICAL_HEIGHT, SPACERS_HEIGHT / count);
  const start = top + first * squeezed;

  const options = {
    count: size,
    overscan: 4,
    scrollMargin: start,
    estimateSize: () => TYPICAL_HEIGHT,
    getItemKey: (index: number) => keyOf(first + index) ?? first + index,
    getScrollElement: (): Window => window,
    initialOffset: () => scrollY,
    observeElementRect: observeWindowRect,
    observeElementOffset: observeWindowOffset,
    scrollToFn: windowScroll,
    // Scrolling and measuring report inside the frame's own task, which must stay short.
    onChange: () => {
      due.current ??= setTimeout(() => {
        due.current = undefined;
        redraw({});
      });
    },
  };
  const [rows] = useState<Rows>(() => new Virtualizer(options));
  rows.setOptions(options);
  const items = rows.getVirtualItems();
  const height = rows.getTotalSize() + outside * squeezed;

  useLayoutEffect(() => rows._didMount(), [rows]);
  useLayoutEffect(() => {
    rows._willUpdate();
    setTop(Math.round((list.current?.getBoundingClientRect().top ?? 0) + scrollY));
  });
  useLayoutEffect(() => {
    const { first, hold } = wanted;
    const held = hold && rows.measurementsCache[hold.index - first];
    if (held) scrollTo(0, held.start + hold.past);
  }, [wanted, rows]);
  useEffect(() => {
    const follow = (): void => {
      const isBefore = first > 0 && scrollY < start;
      const isAfter = first < outside && scrollY + innerHeight > start + rows.getTotalSize();
      if (isBefore || isAfter) {
        // A jump: a stretch that starts this share of the way through the rows lies under the reader.
        const share = Math.max(0, Math.min(1, (scrollY - top) / (height - innerHeight)));
        setWanted({ first: Math.round(share * outside) });
        return;
      }
      const at = rows.getVirtualItemForOffset(scrollY);
      if (!at || !((first > 0 && at.index < EDGE) || (first < outside && at.index > size - EDGE))) return;
      const index = first + at.index;
      const centred = Math.max(0, Math.min(outside, index - size / 2));
      setWanted({ first: centred, hold: { index, past: scrollY - at.start } });
    };
    addEventListener("scroll", follow, { passive: true });
    return () => removeEventListener("scroll", follow);
  });

  const from = first + (items[0]?.index ?? 0);
  const to = from + items.length;
  useEffect(() => onRange(from, to), [from, to]);

  return (
    <ul
      ref={list}
      class="virtual-list"
      aria-label={label}
      style={{ height: `${height}px`, paddingTop: `${(items[0]?.start ?? top) - top}px` }}
    >
      {items.map(({ key, index }) => {
        const row = children(first + index);
        return (
          <li
            key={key}
            ref={rows.measureElement}
            class="virtual-row"
            data-index={index}
            aria-posinset={first + index + 1}
            aria-setsize={count}
            style={{ height: row ? "" : `${TYPICAL_HEIGHT}px` }}
          >
            {row}
          </li>
        );
      })}
    </ul>
  );
}

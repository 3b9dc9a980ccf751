import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";

interface Props<T> {
  items: readonly T[];
  /** How many there are, if the worker sent only the first. */
  total?: number;
  first: number;
  noun: string;
  children: (some: readonly T[]) => ComponentChildren;
}

const STEP = 200;

/** The start of a long list, and a button for more. */
export function Some<T>({ items, total = items.length, first, noun, children }: Props<T>): JSX.Element {
  const [count, setCount] = useState(first);
  const hidden = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {hidden > 0 && (
        <Button class="quiet" onClick={() => setCount(count + STEP)}>
          Show {plural(Math.min(hidden, STEP), `more ${noun}`)}
        </Button>
      )}
      {hidden <= 0 && total > items.length && (
        <p class="muted small">And {plural(total - items.length, `more ${noun}`)}, not listed here.</p>
      )}
    </>
  );
}

/** Back and Forward return to a screen as it was left: scrolled as far, with the focus on the link that led away. */
import { useLayoutEffect, useState } from "preact/hooks";
import { route } from "./router.ts";

/** A screen fills in bit by bit, and is followed until it rests. In frames, since a busy device draws few. */
const [RESTED_AFTER, GIVE_UP_AFTER] = [30, 600];
const LOADING = "main .busy, main .virtual-row:empty";
const VISITS_KEPT = 100;
const TAKING_OVER = ["wheel", "touchstart", "keydown", "mousedown"];

interface Place {
  y: number;
  /** In a virtual list, whose rows are not all measured, pixels alone do not find the place again. */
  row?: { position: number; top: number };
  link?: string | null;
}

const visits = new Map<string, Map<string, unknown>>();

/** `useState` for what decides a screen's length, such as how many results were asked for. Back restores it. */
export function useVisitState<T>(name: string, initial: T): [T, (value: T) => void] {
  const { visit } = route.value;
  const kept = memoryOf(visit);
  const [, redraw] = useState<T>();
  if (!kept.has(name)) kept.set(name, initial);
  // What goes while the visit lasts, as a list does for another project's, starts afresh.
  useLayoutEffect(() => () => void (route.peek().visit === visit && kept.delete(name)), [visit, name]);
  const setValue = (value: T): void => {
    kept.set(name, value);
    redraw(() => value);
  };
  return [kept.get(name) as T, setValue];
}

export function watchVisits(): void {
  history.scrollRestoration = "manual";
  let shown = route.peek();
  // This runs before the next screen is drawn.
  route.subscribe((next) => {
    const left = shown;
    shown = next;
    if (next.visit === left.visit) return;
    memoryOf(left.visit).set("place", currentPlace());
    const place = memoryOf(next.visit).get("place") as Place | undefined;
    if (place) returnTo(place, next.visit);
    else if (next.path !== left.path) scrollTo(0, 0);
  });
}

function memoryOf(visit: string): Map<string, unknown> {
  const memory = visits.get(visit) ?? new Map();
  visits.set(visit, memory);
  if (visits.size > VISITS_KEPT) visits.delete(visits.keys().next().value as string);
  return memory;
}

function currentPlace(): Place {
  const row = rowsShown().find(({ top }) => top >= 0);
  const link = document.activeElement?.closest("main a")?.getAttribute("href");
  return { y: scrollY, row: scrollY > 0 ? row : undefined, link };
}

function returnTo(place: Place, visit: string): void {
  const stop = new AbortController();
  for (const type of TAKING_OVER) addEventListener(type, () => stop.abort(), { signal: stop.signal });
  let [frame, movedAt] = [0, 0];
  const follow = (): void => {
    if (route.peek().visit !== visit) stop.abort();
    if (stop.signal.aborted) return;
    const y = offsetOf(place);
    const link =
      place.link && document.querySelector<HTMLElement>(`main a[href="${CSS.escape(place.link)}"]`);
    if (link && document.activeElement?.matches("body, main")) link.focus({ preventScroll: true });
    if (Math.abs(y - scrollY) > 1 || document.querySelector(LOADING)) movedAt = frame;
    scrollTo(0, y);
    if (++frame - movedAt < RESTED_AFTER && frame < GIVE_UP_AFTER) requestAnimationFrame(follow);
    else stop.abort();
  };
  requestAnimationFrame(follow);
}

function offsetOf({ y, row }: Place): number {
  const rows = rowsShown();
  if (!row || rows.length === 0) return y;
  const nearest = rows.find(({ position }) => position >= row.position) ?? rows[rows.length - 1];
  return scrollY + nearest.top + (row.position - nearest.position) * nearest.height - row.top;
}

function rowsShown(): { position: number; top: number; height: number }[] {
  return [...document.querySelectorAll("main .virtual-row")].map((row) => {
    const { top, height } = row.getBoundingClientRect();
    return { position: Number(row.getAttribute("aria-posinset")), top, height };
  });
}

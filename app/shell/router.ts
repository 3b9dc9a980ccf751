/** Addresses live after the `#`, so any static host serves them and no query reaches a server. */
import { signal } from "@preact/signals";

export interface Route {
  path: string;
  params: URLSearchParams;
  /** Names this entry of the browser's history. */
  visit: string;
}

/** Empty values are left out. */
type Params = Record<string, string | number | null | undefined>;

/** Addresses of screens that are gone, and where they lead now. */
const MOVED = new Map([
  ["/agents", "/connect"],
  ["/activity", "/review?show=all"],
]);

export const route = signal(currentRoute());

addEventListener("hashchange", () => {
  route.value = currentRoute();
});

export function hrefOf(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#${path}${query && `?${query}`}`;
}

export function navigate(path: string, params?: Params, { replace = false } = {}): void {
  const href = hrefOf(path, params);
  if (href === location.hash) return;
  try {
    if (replace) history.replaceState(history.state, "", href);
    else history.pushState(null, "", href);
  } catch {
    // Safari allows only 100 changes of the history in 10 seconds.
    location.replace(href);
  }
  route.value = currentRoute();
}

/** Changes some parameters of this screen. With `push`, Back returns to the ones before. */
export function setParams(params: Params, { push = false } = {}): void {
  const now = route.peek();
  navigate(now.path, { ...Object.fromEntries(now.params), ...params }, { replace: !push });
}

function currentRoute(): Route {
  const [named, ...rest] = location.hash.slice(1).split("?");
  const [path, query = rest.join("?")] = (MOVED.get(named) ?? named).split("?");
  return { path: path || "/", params: new URLSearchParams(query), visit: currentVisit() };
}

function currentVisit(): string {
  const visit: string = history.state?.visit ?? String(Math.random());
  try {
    if (!history.state) history.replaceState({ visit }, "");
  } catch {
    // Safari's limit, as above. Back then finds the top of the screen.
  }
  return visit;
}

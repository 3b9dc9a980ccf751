import type { ComponentType } from "preact";
import type { IconName } from "../ui/Icon.tsx";
import { lazy } from "../ui/lazy.tsx";

/** `id` is what follows the screen's path: #/note/<id>. */
type ScreenComponent = ComponentType<{ id: string }>;

export interface Destination {
  path: string;
  label: string;
  /** Pressed after G, it goes there. */
  key: string;
  /** Other words by which the palette finds it. */
  also: string;
}

/** A link of the navigation. It opens its first screen, and shows any others as tabs. */
export interface Place {
  label: string;
  icon: IconName;
  screens: Destination[];
}

/** The daily path, which is also the phone's bottom bar. */
export const DAILY: Place[] = [
  place("Notes", "journal", ["/", "Notes", "j", "journal home"]),
  place("Search", "search", ["/search", "Search", "s", "find recall"]),
  place(
    "Chats",
    "reply",
    ["/context", "Context", "c", "chat copy prompt"],
    ["/reply", "Reply", "r", "chat paste answer"],
  ),
  place("Review", "review", [
    "/review",
    "Review",
    "v",
    "weekly conflicts requests activity agents wrote given",
  ]),
];

export const OCCASIONAL: Place[] = [
  place("Agents", "agents", ["/connect", "Connect", "o", "your agents claude codex cursor gemini mcp pair"]),
  place("History", "tree", ["/tree", "History", "t", "tree summaries zoom"]),
  place("Files", "file", ["/files", "Files", "f", "import export download zip"]),
  place(
    "Settings",
    "settings",
    ["/settings", "Settings", "e", "model meaning theme"],
    ["/projects", "Projects", "p", "rename settings"],
    ["/sync", "Sync and backup", "y", "remote storage devices"],
  ),
];

const PLACES = [...DAILY, ...OCCASIONAL];

export const DESTINATIONS = PLACES.flatMap(({ icon, screens }) =>
  screens.map((screen) => ({ ...screen, icon })),
);

export function placeOf(path: string): Place | undefined {
  const own = /^\/(note\/|journal$)/.test(path) ? "/" : path;
  return PLACES.find(({ screens }) => screens.some((screen) => screen.path === own));
}

function place(
  label: string,
  icon: IconName,
  ...screens: [path: string, label: string, key: string, also: string][]
): Place {
  return { label, icon, screens: screens.map(([path, label, key, also]) => ({ path, label, key, also })) };
}

/** app/search/SearchScreen.tsx is #/search, and so on. */
const SCREENS = new Map(
  Object.entries(
    import.meta.glob<ScreenComponent>(["../*/*Screen.tsx", "!../ui/*"], { import: "default" }),
  ).map(([file, load]) => [file.replace(/^.*\/|Screen\.tsx$/g, "").toLowerCase(), lazy(load)]),
);

export function screenAt(path: string): { Component: ScreenComponent | undefined; id: string } {
  const [, name, id = ""] = path.split("/");
  return { Component: SCREENS.get(name || "journal"), id };
}

import type { JSX } from "preact";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Strokes on a grid of 24. */
const PATHS = {
  journal: "M7 3h12v18H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M9 3v18M12.5 8H16M12.5 12H16",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5l5 5",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5.5 15A1.5 1.5 0 0 1 4 13.5V6a2 2 0 0 1 2-2h7.5A1.5 1.5 0 0 1 15 5.5",
  reply: "M6 4h12a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-8l-6 4V6a2 2 0 0 1 2-2M12 7.5v6M9 10.5h6",
  review: `${RING}M8.5 12.3l2.5 2.5l4.5-5.3`,
  tree: "M4 4.5h16v4H4zM4 12h6.5v3.5H4zM13.5 12H20v3.5h-6.5zM4 19.5h2M8.5 19.5h2M13.5 19.5h2M18 19.5h2",
  agents: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M7.5 9l3 3l-3 3M13 15h3.5",
  file: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5M9 13h6M9 17h4",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  sync: "M4 11a8 8 0 0 1 14.5-3.6M19 3v5h-5M20 13a8 8 0 0 1-14.5 3.6M5 21v-5h5",
  clock: `${RING}M12 7v5l3.5 2`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  more: "M4 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0M11 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0M18 12a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  right: "M9 5l7 7l-7 7",
  down: "M5 9l7 7l7-7",
  undo: "M8 4L4 8.5L8 13M4 8.5h10.5a5.5 5.5 0 0 1 0 11H9",
  edit: "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 17v3h16v-3",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 17v3h16v-3",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  pin: "M8 4h8M9.5 4v6L6 15h12l-3.5-5V4M12 15v6",
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.2",
  info: `${RING}M12 11v5.5M12 7.7v.2`,
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  filter: "M4 6h16M7 12h10M10 18h4",
  theme: `${RING}M12 3v18M12 8l5-3M12 13l8-5M12 18l9-5.5`,
  keyboard: "M3 6h18v12H3zM7 10h.2M10.3 10h.2M13.6 10h.2M16.9 10h.2M8 14.5h8",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the control around it carries the name. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

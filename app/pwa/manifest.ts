import type { ManifestOptions } from "vite-plugin-pwa";
import { SHARE_ACTION, SHARE_FIELDS, SHARE_FILES } from "./inbox.ts";

const png = (name: string, sizes: string): { src: string; sizes: string; type: string } => ({
  src: `${name}.png`,
  sizes,
  type: "image/png",
});

const SHORTCUTS = [
  ["Write a note", "./#/"],
  ["Search", "./#/search"],
  ["Copy a context", "./#/context"],
  ["Paste a reply", "./#/reply"],
];

/** Every address is relative, and there is no `id`, which would name the host's root and not the sub-path. */
export const MANIFEST: Partial<ManifestOptions> = {
  name: "Carryover",
  short_name: "Carryover",
  description: "One memory that you own and carry between AI agents",
  start_url: "./",
  scope: "./",
  display: "standalone",
  background_color: "#faf8f4",
  theme_color: "#f2eee7",
  categories: ["productivity", "utilities"],
  icons: [
    png("icon-192", "192x192"),
    png("icon-512", "512x512"),
    { ...png("icon-maskable", "512x512"), purpose: "maskable" },
  ],
  screenshots: [
    { ...png("screenshots/wide", "1280x800"), form_factor: "wide", label: "Your notes" },
    { ...png("screenshots/narrow", "780x1688"), form_factor: "narrow", label: "A context, ready to copy" },
  ],
  shortcuts: SHORTCUTS.map(([name, url]) => ({ name, url, icons: [png("icon-192", "192x192")] })),
  share_target: {
    action: `./${SHARE_ACTION}`,
    // The service worker answers a POST. A GET would put the text into an address.
    method: "POST",
    enctype: "multipart/form-data",
    params: {
      ...SHARE_FIELDS,
      files: [
        {
          name: SHARE_FILES,
          accept: ["text/*", "application/json", "application/zip", ".md", ".txt", ".json", ".csv", ".zip"],
        },
      ],
    },
  },
};

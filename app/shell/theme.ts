import { effect, signal } from "@preact/signals";
import { browserStorage } from "../ui/storage.ts";

export const THEMES = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export const theme = signal(browserStorage.get("theme") ?? "system");

export function chooseTheme(next: string): void {
  theme.value = next;
}

addEventListener("storage", () => chooseTheme(browserStorage.get("theme") ?? "system"));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  // The window's own bar, in an installed app.
  for (const meta of document.querySelectorAll<HTMLMetaElement>("meta[data-theme]")) {
    const chosen = meta.dataset.theme === theme.value ? "all" : "not all";
    meta.media = theme.value === "system" ? `(prefers-color-scheme: ${meta.dataset.theme})` : chosen;
  }
  browserStorage.set("theme", theme.value === "system" ? null : theme.value);
});

import { isSample } from "../notebook/bridge.ts";
import { install } from "../pwa/install.ts";
import type { IconName } from "../ui/Icon.tsx";
import { redoLast, undoLast } from "../ui/toast.ts";
import { goAndType, MODIFIER } from "./keys.ts";
import { openOverlay } from "./overlay.ts";
import { navigate } from "./router.ts";
import { DESTINATIONS } from "./routes.ts";
import { asOfDay, chooseProject, type ProjectChoice, projectOptions, returnToPresent } from "./scope.ts";
import { chooseTheme, THEMES } from "./theme.ts";

export interface Command {
  label: string;
  icon: IconName;
  /** Other words by which it is found. */
  also?: string;
  keys?: string[];
  run: () => void;
}

/** What the palette offers now, the daily path first. */
export function currentCommands(): Command[] {
  const switchTo = (choice: ProjectChoice, name: string): Command => ({
    label: `Switch to ${name}`,
    icon: "folder",
    also: "project",
    run: () => chooseProject(choice),
  });
  const commands: (Command | false | undefined)[] = [
    { label: "Write a note", icon: "edit", also: "new add", keys: ["N"], run: () => goAndType("/") },
    ...DESTINATIONS.map(({ path, label, icon, also, key }) => ({
      label: `Go to ${label}`,
      icon,
      also,
      keys: ["G", key.toUpperCase()],
      run: () => navigate(path),
    })),
    { label: "Undo the last change", icon: "undo", keys: [MODIFIER, "Z"], run: () => undoLast() },
    { label: "Redo what was undone", icon: "undo", keys: [MODIFIER, "Shift", "Z"], run: redoLast },
    ...projectOptions(null).map(([name, label]) => switchTo(name, label)),
    switchTo(undefined, "all projects"),
    switchTo(null, "notes without a project"),
    { label: "New project", icon: "plus", also: "create add", run: () => openOverlay("newProject") },
    { label: "Look back", icon: "clock", also: "as of date past history", run: () => openOverlay("asOf") },
    asOfDay.value !== undefined && { label: "Back to today", icon: "clock", run: returnToPresent },
    ...THEMES.map(
      ([value, name]): Command => ({
        label: `${name} theme`,
        icon: "theme",
        also: "mode",
        run: () => chooseTheme(value),
      }),
    ),
    {
      label: "Keyboard shortcuts",
      icon: "keyboard",
      also: "help",
      keys: ["?"],
      run: () => openOverlay("shortcuts"),
    },
    install.value && { label: "Install the app", icon: "download", run: install.value },
    {
      label: isSample ? "Leave the sample" : "Look around the sample",
      icon: "info",
      also: "demo example",
      run: () => location.assign(isSample ? location.pathname : "?sample"),
    },
  ];
  return commands.filter((command) => !!command);
}

/** Each typed word starts a word of the command. Those that match by their label come first. */
export function matching(commands: Command[], query: string): Command[] {
  const typed = wordsOf(query);
  if (typed.length === 0) return query.trim() === "" ? commands : [];
  const fits = (text: string): boolean => {
    const words = wordsOf(text);
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  };
  const found = commands.filter(({ label, also = "" }) => fits(`${label} ${also}`));
  return found.sort((a, b) => Number(fits(b.label)) - Number(fits(a.label)));
}

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

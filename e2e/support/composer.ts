import { expect, type Locator, type Page } from "@playwright/test";
import type { Note } from "../../worker/notes/note.ts";

export const composer = (page: Page): Locator => page.getByRole("textbox", { name: "New note" });

/** The texts in the list of notes, newest first. */
export const rows = (page: Page): Locator => page.getByRole("list", { name: "Notes" }).locator(".note-text");

/** All notes, private ones too, oldest first. */
export function stored(page: Page): Promise<Note[]> {
  return page.evaluate(async () => (await window.carryover.notes({ includePrivate: true })).notes);
}

export async function write(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press("Enter");
  await expect(composer(page)).toHaveValue("");
}

/** Imports a log of these lines, which is far quicker than writing them one by one. */
export async function importLines(page: Page, lines: string[]): Promise<void> {
  const log = ["carryover-log version=1", ...lines, `end lines=${lines.length}`, ""].join("\n");
  await page.evaluate((text) => window.carryover.importFiles([new File([text], "log.txt")]), log);
}

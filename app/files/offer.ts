import { type Signal, signal } from "@preact/signals";
import type { Common, ImportOptions } from "../../worker/import/importer.ts";
import type { Choice } from "../../worker/import/plan/apply.ts";
import { PASTED } from "../../worker/notes/pasted.ts";

interface Wishes extends Common {
  /** Left out, it is the project that is chosen. */
  project?: string | null;
  onImported?: () => void;
}

/** Files that wait for the person, with what was chosen about them so far. That survives going to another screen. */
export interface Offer {
  files: Signal<File[]>;
  options: Signal<ImportOptions>;
  choices: Signal<Record<string, Choice>>;
  onImported?: () => void;
}

/** The Files screen previews the first. */
export const offers = signal<Offer[]>([]);

/** Opens the preview, from any screen, or adds to the one that is open. Nothing is imported until the person accepts. */
export function offerFiles(files: File[], { onImported, ...options }: Wishes = {}): void {
  if (files.length === 0) return;
  const [open] = offers.peek();
  // What was chosen for a text, such as Private, belongs to that text alone.
  if (open && !onImported && Object.keys(options).length === 0) {
    const isAgain = (old: File): boolean =>
      files.some(
        ({ name, size, lastModified }) =>
          name === old.name && size === old.size && lastModified === old.lastModified,
      );
    open.files.value = [...open.files.peek().filter((old) => !isAgain(old)), ...files];
  } else {
    const offer = { files: signal(files), options: signal(options), choices: signal({}), onImported };
    // A text that was offered before is still in the field that it came from.
    offers.value = [offer, ...offers.peek().filter((waiting) => !(onImported && waiting.onImported))];
  }
  location.hash = "#/files";
}

export function offerText(text: string, wishes?: Wishes): void {
  if (text.trim() !== "") offerFiles([new File([text], PASTED)], wishes);
}

/** The latest import, for as long as it can be undone as a whole. */

import type { Ledger } from "../log/ledger.ts";
import type { Undo } from "../log/undo.ts";
import { takeBack } from "../notes/undo.ts";
import { refusal } from "../refusal.ts";

const KEY = "last-import";
/** The undo of a larger import lasts until the page closes: storing it would slow the import down. */
const MOST_STORED = 50_000;

export interface ImportToUndo {
  at: string;
  added: number;
  /** It restored a backup, whose notes other devices may have had all along. */
  wasBackup?: boolean;
  reversal: Undo;
}

export class LastImport {
  private latest?: ImportToUndo;

  constructor(private readonly ledger: Ledger) {}

  async get(): Promise<ImportToUndo | undefined> {
    return (await this.ledger.store.cache.get(KEY)) ?? this.latest;
  }

  async set(latest: ImportToUndo): Promise<void> {
    this.latest = latest;
    const { notes, marks } = latest.reversal;
    // A mark's text could outlive an erasure in another tab.
    const isStored = notes.length + marks.length <= MOST_STORED && marks.every(({ text }) => !text);
    const { cache } = this.ledger.store;
    // The import itself is saved, and its undo is still in memory.
    await (isStored ? cache.set(KEY, latest) : cache.delete(KEY)).catch(() => {});
  }

  /** Gives what redoes it. */
  async undo(at: string): Promise<Undo> {
    const stored = await this.get();
    const found = [this.latest, stored].find((candidate) => candidate?.at === at);
    if (!found)
      throw refusal("NotFound", "That import can no longer be undone. Retract or erase its notes instead.");
    const { reversal } = await this.ledger.commit((writer) => takeBack(writer, found.reversal), {
      undoAs: "import",
    });
    if (this.latest?.at === at) this.latest = undefined;
    if (stored?.at === at) await this.ledger.store.cache.delete(KEY);
    return reversal as Undo;
  }
}

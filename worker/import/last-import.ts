/** The latest import, for as long as it can be undone as a whole. */

import type { Ledger } from "../log/ledger.ts";
import { marksOfReversal, type Reversal } from "../log/undo.ts";
import { refusal } from "../refusal.ts";

const KEY = "last-import";
/** The undo of a larger import lasts until the page closes: storing it would slow the import down. */
const MOST_STORED = 50_000;

export interface ImportToUndo {
  at: string;
  added: number;
  reversal: Reversal;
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

  async undo(at: string): Promise<void> {
    const stored = await this.get();
    const found = [this.latest, stored].find((candidate) => candidate?.at === at);
    if (!found)
      throw refusal("NotFound", "That import can no longer be undone. Retract or erase its notes instead.");
    await this.ledger.commit((writer) => {
      for (const mark of marksOfReversal(found.reversal)) writer.mark(mark);
    });
    if (this.latest?.at === at) this.latest = undefined;
    if (stored?.at === at) await this.ledger.store.cache.delete(KEY);
  }
}

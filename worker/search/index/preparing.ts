/** What a large notebook does while it is idle, so that the first keystrokes are as quick as the later ones. */

import { breathe } from "../../jobs/slices.ts";
import { foldedWords } from "../../language/words.ts";
import type { Ledger } from "../../log/ledger.ts";
import { perState } from "../../log/state/state.ts";
import { listedNotes } from "../../log/state/timeline.ts";
import { viewOf } from "../../log/state/view.ts";
import { search } from "../search.ts";
import { columnsOf } from "./columns.ts";
import { prepareIndex } from "./text-index.ts";

const REHEARSALS = 120;

const progressOf = perState(() => ({ isRehearsed: false }));

export async function prepareSearch(ledger: Ledger): Promise<void> {
  const { state } = ledger;
  await prepareIndex(ledger);
  const progress = progressOf(state);
  if (progress.isRehearsed) return;
  progress.isRehearsed = true;
  // Ranking looks up a note's neighbours in these lists.
  for (const project of columnsOf(state).projectKeys) {
    await breathe();
    listedNotes(state, project);
  }
  // The browser compiles code well only once it has run often. Each query is a note's words, cut short or misspelt.
  for (let turn = 0; turn < REHEARSALS && ledger.state === state; turn++) {
    await breathe();
    const text = state.entries[Math.floor((state.entries.length * turn) / REHEARSALS)]?.text ?? "";
    const words = foldedWords(text).filter((word) => word.length > 4);
    const query = words.slice(0, 1 + (turn % 3)).join(" ");
    const typed = query.slice(0, -2) + (turn % 2 ? query.slice(-1) : "");
    await search(viewOf(state, ledger.clock), typed, { limit: 10, includePrivate: false });
  }
}

/** A made-up project changes direction twice in four weeks. docs/reference/review.md gives the method. */

import { termsOf } from "../../worker/language/terms.ts";
import type { NewNote, Note } from "../../worker/notes/note.ts";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { printTable } from "./table.ts";

const DAYS = 28;
const START = "2026-03-02T09:00:00Z";

const EVENTS: [day: number, kind: NewNote["kind"], text: string][] = [
  [0, "decision", "The ferry timetable app has to work offline on the islands"],
  [0, "decision", "The mobile client is built with Flutter"],
  [1, "decision", "Ticket payments go through Stripe"],
  [1, "action", "Set up the repository and the build pipeline"],
  [2, "action", "Drew the first timetable screen in the mobile client"],
  [3, "observation", "The harbour office publishes sailings as a spreadsheet"],
  [4, "action", "Wrote the importer for the sailings spreadsheet"],
  [5, "action", "Tested ticket payments with a sandbox card"],
  [7, "error", "The mobile client crashed on older phones"],
  [8, "observation", "Most passengers look up only the next departure"],
  [9, "error", "The importer misread sailings after midnight"],
  [10, "action", "Fixed the importer's handling of midnight"],
  [11, "decision", "Switching the mobile client from Flutter to Kotlin"],
  [12, "action", "Rebuilt the timetable screen in Kotlin"],
  [14, "observation", "Islanders asked for storm warnings"],
  [15, "action", "Added storm warnings from the coast guard feed"],
  [16, "error", "Ticket payments failed for cards from the local bank"],
  [17, "observation", "Half of the passengers carry no credit card"],
  [19, "decision", "Ticket payments go through Vipps"],
  [21, "action", "Sent the mobile client to ten testers"],
  [22, "observation", "Testers want larger departure times"],
  [24, "action", "Added receipts for ticket payments"],
  [26, "observation", "The mobile client starts in under a second"],
  [27, "action", "Published the summer timetable"],
];

/** Newer notes match each query too, so that the newest match is not the answer either. */
const CHANGES = [
  { direction: 12, queries: ["mobile client", "what is the mobile client built with", "Flutter"] },
  { direction: 18, queries: ["ticket payments", "what do payments go through", "Stripe"] },
];

export default async function evaluate(): Promise<boolean> {
  const rows: (string | number)[][] = [
    ["Query", "New direction", "Oldest first", "Before the review", "After the review"],
  ];
  const notebook = testNotebook({ now: START });
  const notes: Note[] = [];
  for (const [index, [day, kind, text]] of EVENTS.entries()) {
    notebook.passDays(day - (EVENTS[index - 1]?.[0] ?? 0));
    notes.push(await notebook.note({ text, kind }));
  }
  notebook.passDays(DAYS - EVENTS[EVENTS.length - 1][0]);

  const asked = CHANGES.flatMap(({ direction, queries }) =>
    queries.map((query) => ({ query, wanted: notes[direction] })),
  );
  const ranks = async (): Promise<number[]> => {
    const found = await Promise.all(asked.map(({ query }) => notebook.recall(query)));
    return found.map(({ hits }, i) => 1 + hits.findIndex(({ note }) => note.id === asked[i].wanted.id));
  };
  const before = await ranks();
  // Nothing is linked by hand: the person only says yes to the replacements that the review offers.
  const offered = (await notebook.reviewQueue()).cards.filter(({ type }) => type === "replacement");
  for (const card of offered) {
    const ids = card.notes.map(({ id }) => id);
    await notebook.settle(card.type, ids, "replace");
  }
  const after = await ranks();

  for (const [i, { query, wanted }] of asked.entries()) {
    const terms = termsOf(query);
    const matches = notes.filter(({ text }) => termsOf(text).some((term) => terms.includes(term)));
    const places = [1 + matches.indexOf(wanted), before[i], after[i]];
    rows.push([query, wanted.text, ...places.map((rank) => rank || "not found")]);
  }
  console.log(
    `${EVENTS.length} events in ${DAYS} days; the review offered ${offered.length} replacements. Ranks:\n`,
  );
  printTable(rows);
  return offered.length === CHANGES.length && after.every((rank) => rank === 1);
}

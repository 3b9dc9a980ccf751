import type { Page } from "@playwright/test";
import { testNotebook } from "../../worker/testing/notebook.ts";

type Book = ReturnType<typeof testNotebook>;

const PARTS = "cart search invoice refund label coupon wishlist login sitemap mailer export banner".split(
  " ",
);
const FINDINGS: ((part: string) => string)[] = [
  (part) => `Fixed a flaky ${part} test by freezing the clock`,
  (part) => `Moved the ${part} settings into \`config/${part}.ts\``,
  (part) => `Added an index for the slow ${part} query`,
  (part) => `Removed the old ${part} feature flag`,
];
/** The day, the agent and how many notes it saves. */
const CHATS = [
  [0, "claude-code", 7],
  [1, "codex", 5],
  [2, "cursor", 6],
  [3, "claude-code", 8],
  [5, "codex", 6],
  [6, "claude-code", 7],
] as const;
export const OWN_FACTS = [
  "Payments go through Stripe",
  "Staging is rebuilt every night",
  "Noor approves refunds",
];

/** Three agents make 60 changes in a week. One of Cursor's chats goes wrong, and retracts the person's facts. */
export async function weekOfWork(): Promise<Book> {
  const start = Date.now() - 6.5 * 86_400_000;
  const book = testNotebook({ now: new Date(start).toISOString() });
  const project = "shop";
  const rule = await book.note({ text: "Never push straight to main", shelf: "rule" });
  const facts = [];
  for (const text of OWN_FACTS) facts.push(await book.note({ text, project, shelf: "fact" }));
  await book.note({ text: "Moving the admin to the new tables", project, shelf: "state" });
  const chatOn = (day: number, agent: string): { agent: string; chat: string; project: string } => {
    book.setTime(new Date(start + (day + 0.1) * 86_400_000).toISOString());
    return { agent, chat: `day${day}`, project };
  };
  let saved = 0;
  for (const [day, agent, count] of CHATS) {
    if (day === 5) {
      const bad = chatOn(4, "cursor");
      for (const { id } of facts) await book.retractTool({ id, reason: "Not found in the code" }, bad);
      for (let i = 1; i <= 16; i++) await book.noteTool({ text: `Ran step ${i} and it failed again` }, bad);
    }
    const caller = chatOn(day, agent);
    for (let i = 0; i < count; i++, saved++)
      await book.noteTool(
        { text: FINDINGS[(saved + Math.floor(saved / 12)) % 4](PARTS[saved % 12]) },
        caller,
      );
    if (day === 1)
      await book.noteTool({ text: "Run migrations twice", shelf: "rule", basis: "inferred" }, caller);
    if (day === 3) await book.retractTool({ id: rule.id, reason: "Hotfixes need it" }, caller);
  }
  return book;
}

export async function restore(page: Page, book: Book): Promise<void> {
  await page.evaluate(
    (log) => window.carryover.importFiles([new File([log], "carryover.txt")]),
    await (await book.exportLog()).text(),
  );
}

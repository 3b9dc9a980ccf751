import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

/** Each note has a word of its own, so the test knows by itself which words may get out. */
const wordOf = (at) => `zq${String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26))}x`;

const notebooks = fc.array(
  fc.record({
    project: fc.constantFrom("shed", "shed", "shed", null, "boat"),
    shelf: fc.constantFrom("journal", "journal", "journal", "fact", "rule", "state"),
    basis: fc.constantFrom("stated", "stated", "inferred"),
    replaces: fc.option(fc.nat(), { freq: 2 }),
    inSection: fc.boolean(),
    fate: fc.constantFrom("kept", "kept", "kept", "kept", "private", "retracted", "excluded", "erased"),
  }),
  { minLength: 8, maxLength: 40 },
);

test("nothing private, retracted, erased, unearned or of another project reaches an answer, a context or the zip", async () => {
  const checked = { shown: 0, hidden: 0 };
  await fc.assert(
    fc.asyncProperty(notebooks, async (plans) => {
      const book = testNotebook();
      const ids = [];
      await book.setProject("shed", { general: "all" });
      for (const [at, { project, shelf, basis, replaces, inSection }] of plans.entries()) {
        const word = wordOf(at);
        const older = replaces === null || at === 0 ? [] : [ids[replaces % at]];
        const section = inSection ? `About ${word}` : null;
        ids.push(
          (
            await book.note({
              text: `Timber ${word} is here.`,
              project,
              shelf,
              basis,
              section,
              source: `${word}.txt`,
              replaces: older,
            })
          ).id,
        );
      }
      const blocks = [];
      for (const project of ["shed", "boat", null])
        for (const lines of [1, 3]) blocks.push(...(await book.cover({ project, lines })));
      for (const { id, count, text } of blocks)
        if (count > 1 && text) await book.applyReply(`CARRYOVER shed s\nSUMMARY ${id}: ${text} ;;\nEND 1`);

      const questions = [
        "SEARCH timber",
        "SEARCH timber include:struck project:boat",
        ...blocks.map(({ id }) => `ZOOM ${id}`),
        ...ids.flatMap((id, at) => [`SEARCH ${wordOf(at)}`, `ZOOM ${id}`]),
      ];
      const replies = (project) =>
        Array.from({ length: Math.ceil(questions.length / 20) }, (_, part) =>
          [
            `CARRYOVER ${project} r4k`,
            ...questions.slice(20 * part, 20 * part + 20).map((line) => `${line} ;;`),
            "END\n",
          ].join("\n"),
        );
      for (const [at, { fate }] of plans.entries()) {
        if (fate === "erased") await book.erase(ids[at]);
        else if (fate !== "kept") await book.edit(ids[at], { [fate]: true });
      }
      const { blob } = await book.projectZip({ project: "shed" });
      const zipped = Object.entries(unzipSync(new Uint8Array(await blob.arrayBuffer())));
      const outlets = {
        answer: (await Promise.all(replies("shed").map((text) => book.replyAnswer(text))))
          .map(({ text }) => text)
          .join("\n"),
        context: (await book.context({ project: "shed", tokens: 2000 })).text,
        zip: zipped.map(([path, bytes]) => path + strFromU8(bytes)).join(),
      };

      const rootOf = (at) => (at === 0 || plans[at].replaces === null ? at : rootOf(plans[at].replaces % at));
      for (const [at, { project, shelf, basis, fate }] of plans.entries()) {
        // Privacy is judged on the chain.
        const isGuarded = plans.some((other, its) => other.fate === "private" && rootOf(its) === rootOf(at));
        const isHidden =
          fate !== "kept" || isGuarded || project === "boat" || (shelf === "rule" && basis === "inferred");
        const isReplaced = plans.some(
          ({ replaces }, later) => later > at && replaces !== null && replaces % later === at,
        );
        if (isHidden) {
          for (const [name, text] of Object.entries(outlets)) expect(text, name).not.toContain(wordOf(at));
          checked.hidden++;
        } else if (!isReplaced) {
          expect(outlets.answer).toContain(`Timber ${wordOf(at)}`);
          expect(outlets.context).toContain(`Timber ${wordOf(at)}`);
          expect(outlets.zip).toContain(`Timber ${wordOf(at)}`);
          checked.shown++;
        } else {
          for (const text of Object.values(outlets))
            expect(text).not.toMatch(new RegExp(`(?<!was: |~~\\[\\w+\\] )Timber ${wordOf(at)}`));
        }
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 30) },
  );
  expect(Math.min(checked.shown, checked.hidden)).toBeGreaterThan(30);
}, 600_000);

import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { reply } from "../testing/replies.ts";
import { answerTo, askedIn } from "./answer.ts";

test("SEARCH finds the team's notes beside the person's", async () => {
  const [own, team] = [testNotebook(), testNotebook()];
  await own.note({ text: "The webhook retries twice", shelf: "fact", project: "shop" });
  await team.note({ text: "The webhook needs the raw body", shelf: "fact", project: "shop" });
  const place = { team: team.ledger.state, revived: [], omits: () => false, remark: () => undefined };
  const asked = askedIn(own.ledger.state, reply("shop r4k", "SEARCH webhook"), {});
  const { text } = await answerTo({ ...own.view(), place }, asked, () => 0);
  expect(text).toMatch(/retries twice.*\n\[\w+\] The webhook needs the raw body \(the repository's\)$/);
});

test("SEARCH gives a text's parts together or not at all", async () => {
  const book = testNotebook();
  const { result: ids } = await book.core.act((writer) =>
    [1, 2].map((i) => writer.note({ shelf: "fact", text: `Do step${i}.`, part: `k3f9x2 ${i}/2` }).id),
  );
  const found = async () =>
    (await book.replyAnswer(reply("- r4k", 'SEARCH "step2"'))).text.match(/Do step\d/g);
  expect(await found()).toEqual(["Do step1", "Do step2"]);
  await book.edit(ids[0], { private: true });
  expect(await found()).toBeNull();
});

import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";

const data = (length: number): string => "iVBORw0KGgo+/AAA".repeat(length / 16);
const wrapped = data(9600).replace(/.{76}/g, "$&\n");

test.for([
  ["a large picture", `![plan](data:image/png;base64,${data(2e6)})`, "a picture"],
  ["a large icon", `![](data:image/x-icon;base64,${data(2e6)})`, "a picture"],
  ["a picture with a charset", `![](data:image/svg+xml;charset=utf-8;base64,${data(2e6)})`, "a picture"],
  ["a picture by reference", `[image1]: <data:image/png;base64,${data(9600)}>`, "a picture"],
  ["a wrapped picture", `![plan](data:image/png;base64,${wrapped})`, "a picture"],
  ["a wrapped tag", `<img src="data:image/png;base64,\n${wrapped}">`, "a picture"],
  ["a document", `[plan](data:application/pdf;base64,${data(2e6)})`, "an embedded file"],
])("%s in base64 is reported, and the notes around it keep their lines", async ([, embedded, why]) => {
  const notebook = testNotebook();
  const text = `- The roof is felt\n\n${embedded}\n\n- The door is red`;
  const { problems } = await notebook.importFiles([new File([text], "shed.md")]);
  expect(problems).toEqual([{ file: "shed.md", line: 3, message: `Skipped: ${why}.` }]);
  expect((await notebook.notes()).notes).toMatchObject([
    { text: "The roof is felt", source: "shed.md:1" },
    { text: "The door is red", source: `shed.md:${text.split("\n").length}` },
  ]);
});

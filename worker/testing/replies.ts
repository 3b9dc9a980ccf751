import { testNotebook } from "./notebook.ts";

export const reply = (head, ...lines) =>
  [`CARRYOVER ${head}`, ...lines.map((line) => `${line} ;;`), `END ${lines.length}`].join("\n");
export const shed = (...lines) => reply("shed r4k", ...lines);
export const all = async (book) => (await book.notes({ includePrivate: true })).notes;
export const find = async (book, text) => (await all(book)).find((note) => note.text === text);
export const messages = ({ problems }) => problems.map(({ message }) => message);
export const stampOf = async (book, options = {}) =>
  /CARRYOVER \S+ (\w+)/.exec(
    (await book.context({ project: "shed", instructions: true, ...options })).text,
  )[1];
export const withId = (book, id, note) =>
  book.core.act((writer) => writer.note({ project: "shed", ...note, id: id.padEnd(16, "0") }));

export const blockOf = (notes, last = 3) =>
  [0, 1, 2, 3].map((at) => notes[0].id[at] + notes[last].id[at]).join("");

export async function journal(count, project = "shed") {
  const book = testNotebook();
  const notes = [];
  for (let day = 0; day < count; day++)
    notes.push(await book.note({ text: `Cut plank number ${day}.`, project }));
  return { book, notes };
}

export const linesOf = async (book, text, options?) =>
  (await book.replyDiff(text, options)).replies.flatMap(({ lines }) => lines);

/** A choice for each line, in their order. */
export const choose = async (book, text, ...choices) =>
  Object.fromEntries((await linesOf(book, text)).map(({ key }, at) => [key, choices[at]]));

export const current = async (book) => (await all(book)).filter(({ status }) => status === "current");

/** A team's note as a file: front matter, and its text. */
import { Document, isMap, parseDocument, visit } from "yaml";
import { ATTRIBUTES, type Attributes, readValue } from "../log/format/attributes.ts";
import { hashOf } from "../log/format/ids.ts";
import { invalid } from "../refusal.ts";

/** By their keys. A file cannot say that it replaces, hides or outranks anything, or who wrote it. */
const FIELDS = {
  shelf: "shelf",
  kind: "kind",
  about: "about",
  when: "when",
  until: "until",
  date: "at",
} as const;
const FRONT_MATTER = /^---[ \t]*\n(?:([\s\S]*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const LONGEST_NAME = 48;

export type TeamNote = { text: string } & Partial<Pick<Attributes, (typeof FIELDS)[keyof typeof FIELDS]>>;

export const README = `# The team's memory

Each Markdown file here is one thing that people and agents who work on this repository should know.

- Before a task, search these files for its words and paths. Follow those that say \`shelf: rule\`.
- To add a note, write a file whose name says what it is about. To correct one, edit it. To retract one, delete it.
- Keep to one short fact for each file, and never write a secret. The pull request is the review.

The front matter is optional:

    ---
    shelf: fact
    about: [src/webhook.ts]
    when: adding middleware; webhooks refused for their signature
    ---
    The webhook route must get the raw body, so mount it before the JSON parser.

With Carryover, agents get these notes by themselves, and \`carryover check\` finds those that the code has outgrown.
`;

/** Throws what is wrong with it. */
export function readTeamFile(content: string): TeamNote {
  if (/[\0\ufffd]/.test(content)) throw invalid("it is not UTF-8 text. Save it as UTF-8");
  if (/^(?:<{7}|>{7})(?: |$)/m.test(content)) throw invalid("it holds merge markers. Resolve the conflict");
  const { front, text } = partsOf(content);
  if (!text) throw invalid("it has no text. Write the note, or delete the file");
  const note: Record<string, unknown> = { text, shelf: "fact" };
  for (const [written, given] of Object.entries(front.toJS() ?? {})) {
    const [key, name] = Object.entries(FIELDS).find(([each]) => each === written.toLowerCase()) ?? [];
    const items = [given ?? ""].flat().filter(Boolean);
    if (!name || items.length === 0) continue;
    const { type } = ATTRIBUTES[name];
    const spelled =
      name === "about" ? items.join(",").replace(/\s*,(?![^{]*\})\s*/g, "\n") : items.join("; ");
    const isPlain = items.every((item) => typeof item === "string");
    note[name] = isPlain && readValue({ type }, Array.isArray(type) ? spelled.toLowerCase() : spelled.trim());
    const wanted = Array.isArray(type)
      ? `one of ${type.join(", ")}`
      : type === "time"
        ? "a date such as 2027-03-09"
        : "text";
    if (!note[name]) throw invalid(`its “${key}” must be ${wanted}`);
  }
  return note as TeamNote;
}

/** What the earlier file says beside that stays, with its comments. */
export function spellTeamFile(note: TeamNote & { checked?: string }, earlier = ""): string {
  const { front } = partsOf(earlier);
  for (const [key, name] of [...Object.entries(FIELDS), ["checked", "checked"] as const])
    if (note[name]?.length) front.set(key, front.createNode(note[name], { flow: true }));
  return `---\n${front.toString({ lineWidth: 0, flowCollectionPadding: false })}---\n${note.text}\n`;
}

/** Its first words, and a hash, so that two notes which begin alike do not conflict in a merge. */
export function fileNameFor(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["note"];
  const start = [...words.join("-")].slice(0, LONGEST_NAME + 1);
  const name = start.length > LONGEST_NAME ? start.join("").replace(/-[^-]*$/, "") : start.join("");
  return `${name}-${hashOf([text], 4)}.md`;
}

function partsOf(content: string): { front: Document; text: string } {
  const whole = content.replace(/\r\n?/g, "\n").trimStart();
  const [block, yaml = ""] = FRONT_MATTER.exec(whole) ?? [""];
  if (!block && /^---[ \t]*\n/.test(whole))
    throw invalid("its front matter has no closing ---. Add that line");
  const front = parseDocument(yaml, { schema: "failsafe" });
  // YAML takes a glob that starts with a star for an alias.
  visit(front, { Alias: (_, { source }) => front.createNode(`*${source}`) });
  const [error] = front.errors;
  if (error || (front.contents && !isMap(front.contents)))
    throw invalid(
      `its front matter is broken in line ${(error?.linePos?.[0].line ?? 1) + 1}. Write each line as key: value, and quote a value that has a colon`,
    );
  return {
    front: front.contents ? front : new Document({}),
    text: whole.slice(block.length).trim().normalize("NFC"),
  };
}

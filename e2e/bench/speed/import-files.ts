/** For each importer, files that hold the given texts. */
import { zipSync } from "fflate";
import { DAY } from "../../../worker/language/time.ts";
import { testNotebook } from "../../../worker/testing/notebook.ts";
import { type Corpus, textsOf } from "./corpus.ts";

/** By name. */
export type Contents = Record<string, string | Uint8Array>;

const PER_SECTION = 20;

const dayOf = (i: number): string =>
  new Date(Date.UTC(2020, 0) + Math.floor(i / 10) * DAY).toISOString().slice(0, 10);
const linesOf = (corpus: Corpus, line: (text: string, i: number) => string): string =>
  `${textsOf(corpus).map(line).join("\n")}\n`;
const bullets = (texts: string[]): string => texts.map((text) => `- ${text}\n`).join("");

function sectionsOf(corpus: Corpus): string[][] {
  const texts = textsOf(corpus);
  return Array.from({ length: texts.length / PER_SECTION }, (_, i) =>
    texts.slice(i * PER_SECTION, (i + 1) * PER_SECTION),
  );
}

function dailyFiles(corpus: Corpus): Record<string, string> {
  return Object.fromEntries(
    sectionsOf(corpus).map((texts, i) => [`memory/${dayOf(10 * i)}.md`, bullets(texts)]),
  );
}

async function exported(
  { parts }: Corpus,
  format: "markdown" | "json" | "csv" | "optmem",
): Promise<Uint8Array> {
  const notebook = testNotebook();
  await notebook.importFiles([new File(parts, "notes.log")]);
  const { blob } = await notebook.exportNotes(format);
  return new Uint8Array(await blob.arrayBuffer());
}

export const IMPORTERS: Record<string, (corpus: Corpus) => Contents | Promise<Contents>> = {
  log: ({ parts }) => ({ "notes.log": parts.join("") }),
  markdown: (corpus) => ({
    "MEMORY.md": sectionsOf(corpus)
      .map((texts, i) => `## Topic ${i}\n\n${bullets(texts)}`)
      .join("\n"),
  }),
  "one list": (corpus) => ({ "MEMORY.md": bullets(textsOf(corpus)) }),
  "marked list": (corpus) => ({
    "MEMORY.md": linesOf(corpus, (text, i) =>
      i % 10 === 0
        ? `- ~~${text}~~`
        : i % 10 === 5
          ? `- <private>${text}</private>`
          : `- **Item ${i}:** ${text}`,
    ),
  }),
  paragraphs: (corpus) => ({ "notes.txt": linesOf(corpus, (text) => `${text}\n`) }),
  table: (corpus) => ({
    "notes.md": `# Notes\n\n| Date | Note |\n|---|---|\n${linesOf(corpus, (text, i) => `| ${dayOf(i)} | ${text} |`)}`,
  }),
  "dated lines": (corpus) => ({ "notes.txt": linesOf(corpus, (text, i) => `${dayOf(i)} ${text}`) }),
  "chat answer": (corpus) => ({
    "answer.txt": `Here is the export.\n\n\`\`\`\n${linesOf(corpus, (text, i) => `[${dayOf(i)}] - ${text}`)}\`\`\`\n`,
  }),
  folder: dailyFiles,
  zip: (corpus) => ({
    "memory.zip": zipSync(
      Object.fromEntries(Object.entries(dailyFiles(corpus)).map(([name, text]) => [name, Buffer.from(text)])),
    ),
  }),
  csv: (corpus) => ({ "notes.csv": `date,text\n${linesOf(corpus, (text, i) => `${dayOf(i)},"${text}"`)}` }),
  json: (corpus) => ({
    "memories.json": JSON.stringify({
      results: textsOf(corpus).map((memory, i) => ({ id: i, memory, created_at: dayOf(i) })),
    }),
  }),
  "json lines": (corpus) => ({
    "memory.jsonl": linesOf(corpus, (text, i) =>
      JSON.stringify({ type: "entity", name: `Item ${i}`, entityType: "note", observations: [text] }),
    ),
  }),
  claude: (corpus) => ({
    "memories.json": JSON.stringify([
      { conversations_memory: textsOf(corpus).join("\n\n"), account_uuid: "a" },
    ]),
  }),
  chatgpt: (corpus) => ({
    "conversations.json": JSON.stringify(
      textsOf(corpus).map((text, i, texts) => {
        const parts = [i % 50 === 49 ? `Forget that ${texts[i >> 1]}` : text];
        return {
          title: `Chat ${i}`,
          mapping: { a: { message: { recipient: "bio", create_time: 1.7e9 + i, content: { parts } } } },
        };
      }),
    ),
  }),
  optmem: async (corpus) => ({ "store.zip": await exported(corpus, "optmem") }),
  "own markdown": async (corpus) => ({ "notes.md": await exported(corpus, "markdown") }),
  "own json": async (corpus) => ({ "notes.json": await exported(corpus, "json") }),
  "own csv": async (corpus) => ({ "notes.csv": await exported(corpus, "csv") }),
};

/** Notes that the code has outgrown. Git gives the labels, by rules that share no code with the product's. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Clone } from "../../cli/testing/clone.ts";
import { Computer } from "../../cli/testing/computer.ts";
import { printTable } from "./table.ts";

const [LEAST_FOUND, MOST_FALSE] = [0.95, 0.05];
const FIRST_RELEASE = "88075d6";
/** Each as FOLDER@OLD or FOLDER@OLD..NEW, with commas between them. */
const HISTORIES = process.env.EVAL_HISTORIES ?? `${resolve(import.meta.dirname, "../..")}@${FIRST_RELEASE}`;

export default async function evaluate(): Promise<boolean> {
  if (!process.env.EVAL_HISTORIES && spawnSync("git", ["cat-file", "-e", FIRST_RELEASE]).status !== 0) {
    console.log("Left out: this copy lacks the project's history. Run git fetch --unshallow.");
    return true;
  }
  const rows: (string | number)[][] = [["History", "Outgrown", "Doubted", "Sound", "Doubted"]];
  let holds = true;
  for (const history of HISTORIES.split(",")) {
    const [, folder, old, later = "HEAD"] = /^(.*)@(.+?)(?:\.\.(.+))?$/.exec(history) as string[];
    const computer = new Computer("no command is run");
    try {
      const lines = await measure(new Clone(computer, "clone", folder, "--shared"), old, later);
      const [outgrown, sound] = ["outgrown", "sound"].map((label) =>
        lines.filter((line) => line.label === label),
      );
      const [found, wrong] = [outgrown, sound].map((all) => all.filter(({ missing }) => missing).length);
      rows.push([basename(history), outgrown.length, found, sound.length, wrong]);
      holds &&=
        lines.length > 0 && found >= LEAST_FOUND * outgrown.length && wrong <= MOST_FALSE * sound.length;
      for (const { label, missing, text } of lines)
        if (label === (missing ? "sound" : "outgrown"))
          console.log(`${label}, ${missing ?? "missed"}: ${text.slice(0, 200)}`);
    } finally {
      await computer.remove();
    }
  }
  printTable(rows);
  return holds;
}

async function measure(clone: Clone, old: string, later: string) {
  const end = clone.git("rev-parse", later);
  const filesAt = (commit: string): string[] =>
    clone.git("ls-tree", "-r", "-z", "--name-only", commit).split("\0");
  const withFolders = (files: string[]): Set<string> =>
    new Set(files.flatMap((file) => file.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/"))));
  const [pathsThen, pathsNow] = [old, end].map((commit) => withFolders(filesAt(commit)));
  const wordsInCode = (commit: string): Set<string> => {
    clone.git("checkout", "--force", commit);
    const code = filesAt(commit).filter((file) => !file.endsWith(".md"));
    return new Set(code.flatMap((file) => textOf(clone, file).match(/\w+/g) ?? []));
  };
  const [wordsNow, wordsThen] = [wordsInCode(end), wordsInCode(old)];

  const docs = filesAt(old).filter((file) => file.endsWith(".md"));
  const texts = new Set(docs.flatMap((file) => textOf(clone, file).split("\n")).map((line) => line.trim()));
  const [notebook, caller] = [clone.notebook, clone.as(null)];
  const lines = [];
  for (const text of texts) {
    const words = text.split(/[\s`'"()[\]<>,;:|*#]+/).filter((word) => /\w[/.]/.test(word));
    const paths = words
      .map((word) => word.replace(/^\.\/|[/.]+$/g, ""))
      .filter((path, i) => pathsThen.has(path) && (words[i].includes("/") || path.includes(".")));
    if (paths.length === 0 || text.length > 2000) continue;
    const code = [...(text.match(/`[^`]+`/g) ?? []), ...(text.match(/\w*(?:_|[a-z][A-Z])\w*/g) ?? [])];
    const names = (code.join(" ").match(/\w+/g) ?? []).filter((name) => wordsThen.has(name));
    const isOutgrown = paths.some((path) => !pathsNow.has(path));
    const label = isOutgrown ? "outgrown" : names.every((name) => wordsNow.has(name)) ? "sound" : "neither";
    lines.push({ text, label, id: (await notebook.noteTool({ text, shelf: "fact" }, caller)).json.id });
  }
  clone.git("checkout", "--force", end);
  const { doubtful } = await notebook.checkRepository(clone.checkout, []);
  return lines.map((line) => ({ ...line, missing: doubtful.find(({ note }) => note === line.id)?.missing }));
}

/** Empty for a submodule, a broken link or a binary file. */
function textOf({ root }: Clone, file: string): string {
  try {
    const text = readFileSync(join(root, file), "utf8");
    return text.includes("\0") ? "" : text;
  } catch {
    return "";
  }
}

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { testNotebook } from "./notebook.ts";

export const fixture = (name) => readFileSync(new URL(`../import/fixtures/${name}`, import.meta.url), "utf8");

export const fileOf = (name, content = fixture(name)) => new File([content], name);

/** The files below a folder of the fixtures, or any other, named by their paths within it. */
export function folderOf(name) {
  const folder = fileURLToPath(new URL(name, new URL("../import/fixtures/", import.meta.url)));
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return paths.sort().map((path) => new File([readFileSync(join(folder, path))], path));
}

export const notesIn = async (notebook) => (await notebook.notes({ includePrivate: true })).notes;

export const currentTexts = async (notebook) =>
  (await notesIn(notebook)).flatMap(({ status, text }) => (status === "current" ? text : [])).sort();

/** Imports into an empty notebook. The notes come in the order of their lines. */
export async function imported(name, content = fixture(name), options = {}) {
  const notebook = testNotebook();
  const report = await notebook.importFiles([fileOf(name, content)], options);
  const lineOf = ({ source }) => Number(/:(\d+)/.exec(source ?? "")?.[1]);
  const notes = (await notesIn(notebook)).sort(
    (a, b) => lineOf(a) - lineOf(b) || a.time.localeCompare(b.time),
  );
  const skipped = report.problems.map(({ line }) => line);
  return { notebook, ...report, notes, skipped, texts: notes.map(({ text }) => text) };
}

/** A store as OptMem writes it, with a summary for every aligned block. */
export function optMemStore(count, folder = "") {
  const record = (text, width) => `${text}${" ".repeat(width - 1 - Buffer.byteLength(text))}\n`;
  const range = (length) => Array.from({ length }, (_, index) => index);
  const files = {
    [`${folder}LOG.txt`]: range(count)
      .map((id) => record(`#${id} 2026-03-0${1 + (id >> 4)} Café visit ${id}`, 320))
      .join(""),
  };
  for (let size = 2; size <= count; size *= 2) {
    const summary = (block) => record(`Résumé of ${block * size} to ${(block + 1) * size - 1}`, 288);
    files[`${folder}TREE/${size}`] = range(Math.floor(count / size))
      .map(summary)
      .join("");
  }
  return files;
}

export const filesOf = (contents) => Object.entries(contents).map(([name, content]) => fileOf(name, content));

const utf16 = (text) => Buffer.from(text, "utf16le");
const WINDOWS_1252 = { "—": "\x97", "’": "\x92", "€": "\x80" };

/** The ways in which editors save a text again. Undefined where the encoding cannot hold it. */
export const RESAVED = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "UTF-16, big-endian": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 without a mark": utf16,
  "Windows-1252": (text) => {
    const narrow = text.replace(/[—’€]/g, (character) => WINDOWS_1252[character]);
    return /[\u0100-\uffff]/.test(narrow) ? undefined : Buffer.from(narrow, "latin1");
  },
  CRLF: (text) => text.replace(/\r?\n/g, "\r\n"),
  CR: (text) => text.replace(/\r?\n/g, "\r"),
  "decomposed accents": (text) => text.normalize("NFD"),
  "non-breaking spaces": (text) => text.replaceAll(" ", "\u00a0"),
  "no final newline": (text) => text.replace(/\r?\n$/, ""),
  "blank rows": (text) => `\n\n${text}\n\n`,
};

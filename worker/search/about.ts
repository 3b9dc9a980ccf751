/** Which notes are about a file: by the paths and globs that their writer gave, or that their words name. */

import { isImport } from "../log/format/attributes.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import { pathsIn } from "../notes/references.ts";
import { type Cues, cuesOf } from "./index/cues.ts";

const GLOB = /[*?{[(!]/;
/** As in .gitignore, it takes files out of what the other paths name. */
const EXCEPT = /^!(?!\()/;
const MAY_NAME_PATH = /[/\\`]|\.[a-z]|file\b/i;

/** A note is filed under the last plain segment of each path, and under "" for a glob that has none. */
export function pathIndexOf(state: State): Cues {
  const keyOf = (path: string): string =>
    (!EXCEPT.test(path) && path.split("/").findLast((part) => !GLOB.test(part))) || "";
  return cuesOf(state, "paths", (entry) => [...givenPaths(entry), ...namedPaths(entry)].map(keyOf));
}

/** Of any standing, the most specific first. `files` are relative to the repository, with forward slashes. */
export async function notesAbout(state: State, files: readonly string[]): Promise<Entry[]> {
  const segments = new Set(files.flatMap((file) => ["", ...file.split("/")]));
  const seqs = new Set([...segments].flatMap((segment) => pathIndexOf(state).holders(segment)));
  const notes = [...seqs].flatMap((seq) => state.entries.at(seq) ?? []);
  const hasGlobs = notes.some((entry) => givenPaths(entry).some((path) => GLOB.test(path)));
  const picomatch = hasGlobs ? (await import("picomatch/posix")).default : undefined;
  const isIn = (path: string, file: string): boolean => `/${file}/`.includes(`/${path}/`);
  const isGiven = (path: string, file: string): boolean => {
    if (!GLOB.test(path) && path.includes("/")) return `${file}/`.startsWith(`${path}/`);
    // Brackets are a folder's name in many frameworks, such as app/(shop), and a group only in @(a|b).
    const glob = (path.includes("/") ? path : `**/${path}`).replace(/(?<![@!+*?])\(([^|)]*)\)/g, "\\($1\\)");
    return (
      isIn(path, file) || (GLOB.test(path) && picomatch?.([glob, `${glob}/**`], { dot: true })(file) === true)
    );
  };
  const givenFor = (entry: Entry, file: string): string[] => {
    const paths = givenPaths(entry);
    if (paths.some((path) => EXCEPT.test(path) && isGiven(path.slice(1), file))) return [];
    const wanted = paths.filter((path) => !EXCEPT.test(path));
    return wanted.length === 0 && paths.length > 0 ? ["**"] : wanted.filter((path) => isGiven(path, file));
  };
  const closeness = (entry: Entry, file: string): number[] => [
    ...givenFor(entry, file).map((path) => 1 + depthOf(path, file)),
    // A word between backticks may be a folder's name by chance.
    ...namedPaths(entry).flatMap((path) =>
      isIn(path, file) && (path.includes("/") || file.endsWith(path)) ? depthOf(path, file) : [],
    ),
  ];
  return notes
    .map((entry) => ({ entry, score: Math.max(0, ...files.flatMap((file) => closeness(entry, file))) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.entry.time - a.entry.time)
    .map(({ entry }) => entry);
}

/** A rule that was given its scope waits for a file in it. */
export function isScopedRule({ attributes: { shelf, about } }: Entry): boolean {
  return shelf === "rule" && about !== undefined && about.length > 0;
}

/** The file itself counts more than any folder above it. */
function depthOf(path: string, file: string): number {
  return path.split("/").length + (file.endsWith(path) ? file.length : 0);
}

function givenPaths({ attributes: { about = [] } }: Entry): string[] {
  return about.map(
    (path) =>
      path
        .trim()
        .replaceAll("\\", "/")
        .replace(/^\.?\/+|\/+$|(?::|#L)\d[-:L\d]*$/g, "") || "**",
  );
}

/** An import's source is the file that it came from, which it is not about. */
function namedPaths({ text, attributes: { source, via } }: Entry): string[] {
  const said = source && !isImport(via) ? `${text} ${source}` : text;
  return MAY_NAME_PATH.test(said) ? pathsIn(said) : [];
}

/** Which modules a script imports, and the one direction that the source's imports may take. */
import { posix } from "node:path";
import { parseSync } from "vite";

interface Import {
  /** A path from the project's root, or a package's name. */
  target: string;
  kind: "static" | "dynamic" | "type";
}

/** Each part of the worker, and the parts right below it. */
const BELOW: Record<string, string[]> = {
  text: [],
  log: ["text"],
  salience: ["log"],
  tree: ["salience"],
  recall: ["salience"],
  context: ["tree", "recall"],
  review: ["tree", "recall"],
  formats: ["log"],
  sync: ["log"],
  calls: ["context", "review", "formats", "sync"],
  "notebook.ts": ["calls"],
  "main.ts": ["notebook.ts"],
};

/** All that the page may run of the worker's code: small modules that hold no state. */
const PURE = [
  "worker/text/",
  "worker/log/format/records.ts",
  "worker/replies/parse.ts",
  "worker/agents/folders/files.ts",
  "worker/sync/engine/unreadable.ts",
];

function importsOf(path: string, code: string): Import[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(path, code).module;
  const found: [string | undefined, Import["kind"]][] = [];
  for (const { moduleRequest, start } of staticImports)
    found.push([moduleRequest.value, code.startsWith("import type ", start) ? "type" : "static"]);
  for (const { moduleRequest, isType } of staticExports.flatMap(({ entries }) => entries))
    found.push([moduleRequest?.value, isType ? "type" : "static"]);
  for (const { moduleRequest } of dynamicImports)
    found.push([code.slice(moduleRequest.start + 1, moduleRequest.end - 1), "dynamic"]);
  return found.flatMap(([name, kind]) =>
    name ? [{ target: name.startsWith(".") ? posix.join(posix.dirname(path), name) : name, kind }] : [],
  );
}

/** A line for each import of this source file that points the wrong way. */
export function wrongImports(path: string, code: string): string[] {
  return importsOf(path, code)
    .filter((found) => !isAllowed(path, found))
    .map(({ target }) => `${path} imports ${target}`);
}

function isAllowed(path: string, { target, kind }: Import): boolean {
  const [[side, part], [targetSide, targetPart]] = [path.split("/"), target.split("/")];
  if (["scripts", "e2e", "bin"].includes(targetSide) || target.includes("/testing/")) return false;
  if (side === "app")
    return targetSide !== "worker" || kind === "type" || PURE.some((start) => target.startsWith(start));
  if (targetSide !== "worker") return targetSide !== "app";
  // The promised shapes are a vocabulary for every part, and are made of the log's types.
  if (targetPart === "api.ts") return kind === "type";
  return part === "api.ts" ? kind === "type" && reaches("salience", targetPart) : reaches(part, targetPart);
}

function reaches(part: string, other: string): boolean {
  return part in BELOW && (part === other || BELOW[part].some((lower) => reaches(lower, other)));
}

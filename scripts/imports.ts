/** The shape of the source: imports point one way and never in a circle, and only a platform knows its host. */
import { posix } from "node:path";
import { parseSync } from "vite";

interface Import {
  /** A path from the project's root, or a package's name. */
  target: string;
  kind: "static" | "dynamic" | "type";
}

/** The parts of the worker, from the bottom up. A part imports from itself and from earlier rows. */
const LAYERS = [
  ["grouped.ts", "refusal.ts", "report.ts"],
  // The ports are types alone, and jobs are part of their vocabulary.
  ["jobs"],
  ["language"],
  ["log"],
  ["salience"],
  ["notes"],
  ["search", "tree"],
  ["context"],
  ["sync"],
  ["backup", "import", "agents"],
  ["repository"],
  ["export", "review"],
  ["replies"],
  ["api", "platform"],
  ["notebook.ts"],
  ["main.ts"],
];
const PORTS = ["worker/platform/ports.ts", "worker/platform/checkouts.ts"];

/** All that the page may run of the worker's code: small modules that hold no state. */
const PURE = [
  "worker/refusal.ts",
  "worker/language/",
  "worker/log/format/records.ts",
  "worker/api/scripting.ts",
  "worker/notes/pasted.ts",
  "worker/search/meaning/default-model.ts",
  "worker/replies/parse.ts",
  "worker/agents/connecting.ts",
  "worker/sync/engine/unreadable.ts",
  "worker/sync/pairing-link.ts",
  "worker/sync/schedule.ts",
  "worker/sync/settings.ts",
];

/** Biome refuses the host's globals (see biome.json). These are what it cannot see. */
const OF_THE_HOST = /\bimport\.meta\b|\bDate\.now\b|\bnew Date\(\)|\bMath\.random\b|\bFileSystem[A-Z]\w+/g;

/** The log folds these, and worker/notes writes them. All else asks notes/audience.ts who may get a note. */
const OF_PRIVACY = /\bstanding\.(?:excluded|held|guarded)\b|\battributes\.(?:private|withheld)\b|\bSEALED\b/g;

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

/** A line for each fault in these source files, given as their code by path. */
export function faultsOfShape(files: Record<string, string>): string[] {
  const imports = new Map(Object.entries(files).map(([path, code]) => [path, importsOf(path, code)]));
  const wrongWay = [...imports].flatMap(([path, all]) =>
    all.filter((found) => !isAllowed(path, found)).map(({ target }) => `${path} imports ${target}`),
  );
  const hostNames = Object.entries(files)
    .filter(([path]) => isCore(path))
    .flatMap(([path, code]) => (code.match(OF_THE_HOST) ?? []).map((name) => `${path} names ${name}`));
  const flagsRead = Object.entries(files)
    .filter(([path]) => !/^worker\/(?:log|notes)\//.test(path))
    .flatMap(([path, code]) => (code.match(OF_PRIVACY) ?? []).map((name) => `${path} reads ${name}`));
  return [
    ...wrongWay,
    ...hostNames,
    ...flagsRead,
    ...cyclesIn(imports).map((cycle) => `A cycle: ${cycle.join(" > ")}`),
  ];
}

function isCore(path: string): boolean {
  return path.startsWith("worker/") && !path.startsWith("worker/platform/") && path !== "worker/main.ts";
}

function partOf(path: string): string {
  const [, first, second] = path.split("/");
  return LAYERS.flat().includes(`${first}/${second}`) ? `${first}/${second}` : first;
}

function isAllowed(path: string, { target, kind }: Import): boolean {
  const [side, targetSide] = [path, target].map((each) => each.split("/")[0]);
  const [part, targetPart] = [path, target].map(partOf);
  if (["scripts", "e2e", "bin"].includes(targetSide) || target.includes("/testing/")) return false;
  if (target.startsWith("node:")) return side === "cli" || path.startsWith("worker/platform/node/");
  if (side === targetSide && side !== "worker") return true;
  if (targetSide !== "worker") return !["app", "cli"].includes(targetSide);
  if (side === "app") return kind === "type" || PURE.some((start) => target.startsWith(start));
  if (side === "cli" || part === targetPart || PORTS.includes(target)) return true;
  if (targetPart === "platform") return path === "worker/main.ts";
  const [own, other] = [part, targetPart].map((name) => LAYERS.findIndex((layer) => layer.includes(name)));
  return other >= 0 && other < own;
}

/** Types and imports on demand count too: a reader meets them all alike. */
function cyclesIn(imports: Map<string, Import[]>): string[][] {
  const cycles: string[][] = [];
  const done = new Set<string>();
  const visit = (path: string, trail: string[]): void => {
    if (trail.includes(path)) cycles.push([...trail.slice(trail.indexOf(path)), path]);
    if (trail.includes(path) || done.has(path)) return;
    for (const target of new Set(imports.get(path)?.map((found) => found.target)))
      visit(target, [...trail, path]);
    done.add(path);
  };
  for (const path of imports.keys()) visit(path, []);
  return cycles;
}

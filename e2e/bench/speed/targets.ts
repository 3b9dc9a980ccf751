/** The benchmark's targets. docs/benchmarks.md says what each probe times. */
import { IMPORTERS } from "./import-files.ts";
import type { Probes } from "./probes.ts";
import type { Target, Unit } from "./report.ts";
import { MAIN, MILLION, SMALL, TINY } from "./stage.ts";

/** The notes in a file of the usual size. */
const USUAL = 2000;

type Figure = () => Promise<number>;
type Check = Pick<Target, "bound" | "limit" | "unit" | "measure">;

/** The main table, and the further targets. */
export function targetsOf(probes: Probes, withMillion: boolean): Target[][] {
  const figureOf =
    <Name>(probe: (name: Name, size?: number) => Promise<Record<string, number>>) =>
    (name: Name, figure: string, size = MAIN): Figure =>
    async () =>
      (await probe(name, size))[figure];
  const [app, peer, command] = [figureOf(probes.app), figureOf(probes.peer), figureOf(probes.command)];
  const anySize = (figure: (size: number) => Figure): Figure =>
    most((withMillion ? [MAIN, MILLION] : [MAIN]).map(figure));
  const atAnySize = withMillion ? "at 100,000 notes and a million" : "without the million";
  const memory = (size: number): Figure =>
    most([app("import", "memory", size), app("fuzzy", "memory", size)]);
  const verbs = (size: number): Figure =>
    most(["wake", "recall", "note"].map((verb) => command("processes", verb, size)));
  const hook = (figure: string, size = SMALL): Figure => figureOf(probes.hooks)("processes", figure, size);
  const moments = ["prompt", "file", "start"];
  const alone = moments.map((moment) => `${moment} alone`);
  const importer = figureOf(probes.importer);
  const host = (figure: string): Figure => figureOf(probes.host)("servers", figure, TINY);
  const inRepository = (figure: string): Figure => figureOf(probes.repository)("hooks", figure, TINY);
  const hooksWith = (what: string): Figure =>
    most(
      ["start", "prompt"].map((hook) =>
        ratio(inRepository(`${hook}, ${what}`), inRepository(`${hook}, no ${what}`)),
      ),
    );
  const tenfold = (...figures: string[]): Figure =>
    most(
      Object.keys(IMPORTERS).flatMap((name) =>
        figures.map((figure) => ratio(importer(name, figure, 10 * USUAL), importer(name, figure, USUAL))),
      ),
    );
  const growths: Record<string, (size: number) => Figure> = {
    importing: (size) => app("import", "time", size),
    reopening: (size) => app("reopen", "time", size),
    "fuzzy search": (size) => app("fuzzy", "p95", size),
    "regex search": (size) => app("use", "regex", size),
    saving: (size) => app("use", "save", size),
    "a context": (size) => app("use", "context", size),
    memory,
  };

  return [
    [
      target(
        "reopen",
        "Reopening to the first result, against its own at 1,000 notes",
        timesAsMuch(app("reopen", "time"), app("reopen", "time", TINY), 1.5),
      ),
      atAMillion(
        "reopen",
        "The same at a million notes",
        timesAsMuch(app("reopen", "time", MILLION), app("reopen", "time", TINY), 4),
      ),
      target(
        "reopen-baseline",
        "Reopening, times faster than the baseline",
        timesFaster(app("reopen", "time"), peer("reopen", "time"), 6),
      ),
      target(
        "import",
        "Importing until searchable, times faster than the baseline",
        timesFaster(app("import", "time"), peer("import", "time"), 8),
      ),
      target(
        "fuzzy",
        "Fuzzy search, times faster than the baseline",
        timesFaster(app("fuzzy", "p95"), peer("fuzzy", "p95"), 10),
      ),
      target(
        "exact",
        "Exact words, times faster than FlexSearch",
        timesFaster(app("exact", "p95"), peer("flexSearch", "p95"), 1),
      ),
      target(
        "erase",
        "Erasing a note and searching again, against saving and searching",
        timesAsMuch(app("erase", "erasing"), app("erase", "saving"), 10),
      ),
      target(
        "sync",
        "A sync round with nothing new, after reopening, against its own at 1,000 notes",
        timesAsMuch(app("sync", "time"), app("sync", "time", TINY), 3),
      ),
      target(
        "meaning",
        "Search with meaning (stand-in vectors), against by words alone",
        timesAsMuch(app("meaning", "p95"), app("exact", "p95"), 5),
      ),
      target(
        "command",
        "The slowest of `wake`, `recall` and `note`, against `node -e 0`",
        timesAsMuch(verbs(MAIN), command("processes", "node"), 6),
      ),
      target(
        "tasks",
        `Longest task on the main thread, ${atAnySize}`,
        atMost(
          anySize((size) => app("tasks", "longest", size)),
          50,
          "ms",
        ),
      ),
      target(
        "during-import",
        `Slowest search during an import, ${atAnySize}`,
        atMost(
          anySize((size) => app("duringImport", "slowest", size)),
          250,
          "ms",
        ),
      ),
      atAMillion(
        "memory",
        "Memory at a million notes, without the model",
        atMost(most([memory(MILLION), app("use", "memory", MILLION)]), 400e6, "bytes"),
      ),
    ],
    [
      ...moments.map((moment) =>
        target(
          `${moment}-hook`,
          `The ${moment} hook with a warm host at 10,000 notes, against \`node -e 0\``,
          timesAsMuch(hook(moment), hook("node"), moment === "file" ? 3 : 4),
        ),
      ),
      target(
        "hooks-alone",
        "The slowest of those without a host",
        timesAsMuch(most(alone.map((each) => hook(each))), hook("node"), 6),
      ),
      target(
        "hook-growth",
        "The most that any of these grows from 10,000 to 100,000 notes",
        atMost(most([...moments, ...alone].map((each) => ratio(hook(each, MAIN), hook(each)))), 2, "times"),
      ),
      target(
        "regex",
        "Regex search, against a bare scan",
        timesAsMuch(app("use", "regex"), peer("scan", "time"), 2),
      ),
      target(
        "regex",
        "The same right after reopening, on patterns with many matches",
        timesAsMuch(app("commonPatterns", "regex"), peer("scan", "common"), 2),
      ),
      target(
        "save",
        "Saving, against its own at 1,000 notes",
        timesAsMuch(app("use", "save"), app("use", "save", TINY), 2),
      ),
      target(
        "context",
        "A context, against its own at 10,000 notes",
        timesAsMuch(app("use", "context"), app("use", "context", SMALL), 3),
      ),
      target(
        "memory",
        "Memory, against the baseline's",
        timesAsMuch(memory(MAIN), peer("fuzzy", "memory"), 0.5),
      ),
      ...Object.entries(growths).map(([name, at]) =>
        atAMillion("growth", `Growth to a million notes: ${name}`, timesAsMuch(at(MILLION), at(MAIN), 12)),
      ),
      target(
        "no-cache",
        `Without a cache, taking a note against the first result, ${atAnySize}`,
        atMost(
          anySize((size) =>
            ratio(app("withoutCache", "noteTaken", size), app("withoutCache", "indexReady", size)),
          ),
          1,
          "times",
        ),
      ),
      target(
        "sweep",
        `Slowest search during a sweep, ${atAnySize}`,
        atMost(
          anySize((size) => app("duringSweep", "slowest", size)),
          250,
          "ms",
        ),
      ),
      target(
        "first-load",
        "First load, gzipped script",
        atMost(app("import", "scripts", TINY), 150e3, "bytes"),
      ),
      target(
        "small-command",
        "The slowest of those verbs at 1,000 notes, against `node -e 0`",
        timesAsMuch(verbs(TINY), command("processes", "node", TINY), 3),
      ),
      target(
        "mcp",
        "Saving over MCP at 10,000 notes, times faster than server-memory",
        timesFaster(command("mcp", "saving", SMALL), command("mcp", "theirSaving", SMALL), 3),
      ),
      target(
        "mcp",
        "Searching over MCP, the same",
        timesFaster(command("mcp", "searching", SMALL), command("mcp", "theirSearching", SMALL), 3),
      ),
      target(
        "host",
        "Five servers that have each searched by meaning",
        atMost(host("memory"), 1000e6, "bytes"),
      ),
      target("host", "The same, once the model has idled out", atMost(host("idle memory"), 450e6, "bytes")),
      target(
        "host",
        "An idle host's processor time in a second",
        atMost(host("idle time a second"), 10, "ms"),
      ),
      target(
        "repository",
        "The slower hook with 2,000 notes that have references, in 50,000 files, against without",
        atMost(hooksWith("references"), 1.3, "times"),
      ),
      target(
        "repository",
        "What the first hook after a change of branch takes more",
        atMost(inRepository("a change of branch"), 1000, "ms"),
      ),
      target(
        "repository",
        "Saving there, against outside a repository",
        atMost(ratio(inRepository("saving"), inRepository("saving outside")), 2, "times"),
      ),
      target(
        "team",
        "The slower hook with a team's 1,000 files, against none",
        atMost(hooksWith("team"), 1.3, "times"),
      ),
      target(
        "importers",
        "Ten times the input, for the worst importer: time",
        atMost(tenfold("time", "again"), 12, "times"),
      ),
      target("importers", "The same: memory", atMost(tenfold("memory"), 12, "times")),
    ],
  ];
}

function target(row: string, name: string, check: Check): Target {
  return { row, name, ...check };
}

function atAMillion(row: string, name: string, check: Check): Target {
  return { row, name, ...check, needsMillion: true };
}

function atMost(measure: Figure, limit: number, unit: Unit): Check {
  return { bound: "≤", limit, unit, measure };
}

function timesAsMuch(ours: Figure, other: Figure, limit: number): Check {
  return atMost(ratio(ours, other), limit, "times");
}

function timesFaster(ours: Figure, theirs: Figure, limit: number): Check {
  return { bound: "≥", limit, unit: "times", measure: ratio(theirs, ours) };
}

function ratio(above: Figure, below: Figure): Figure {
  return async () => (await above()) / (await below());
}

/** One after the other, so that no probe disturbs another. */
function most(figures: Figure[]): Figure {
  return async () => {
    const values: number[] = [];
    for (const figure of figures) values.push(await figure());
    return Math.max(...values);
  };
}

/** The command as whole processes against `node -e 0`, and the MCP server against the reference memory server. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Computer } from "../../cli/testing/computer.ts";
import { callTool, mcpClient } from "../../cli/testing/mcp.ts";
import { corpusOf, PROJECT } from "./speed/corpus.ts";
import { printTable } from "./table.ts";

const [MOST_TIMES_NODE, LEAST_TIMES_FASTER] = [3, 3];
const PEER = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js");

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "1000" },
    "mcp-notes": { type: "string", default: "10000" },
    rounds: { type: "string", default: "31" },
  },
});
const rounds = Number(values.rounds);
/** Sentences that are in neither store. */
const fresh = textsOf(corpusOf(1000, 2).parts);

type Row = { name: string; ours: number; theirs: number; ratio: number; met: boolean };

function textsOf(parts: string[]): string[] {
  return parts.join("").match(/(?<= \| ).*/g) ?? [];
}

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** Takes turns, so that a busy moment falls on all alike. Gives medians in milliseconds. */
async function race(works: Record<string, (round: number) => unknown>): Promise<Record<string, number>> {
  const times = Object.entries(works).map(([name, work]) => ({ name, work, all: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { work, all } of times) {
      const start = performance.now();
      await work(round);
      all.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(({ name, all }) => [name, median(all)]));
}

async function withNotes(
  size: number,
  measure: (computer: Computer, cwd: string, corpus: ReturnType<typeof corpusOf>) => Promise<Row[]>,
): Promise<Row[]> {
  const computer = new Computer();
  try {
    const [corpus, cwd] = [corpusOf(size), computer.repository("repository")];
    writeFileSync(join(computer.user, "log.txt"), corpus.parts.join(""));
    await computer.ok(["import", "log.txt"]);
    await computer.ok(["link", PROJECT], { cwd });
    return await measure(computer, cwd, corpus);
  } finally {
    await computer.remove();
  }
}

const processes = await withNotes(Number(values.notes), async ({ script, env }, cwd, { queries }) => {
  const node = (args: string[], expected: RegExp, input = ""): void => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd,
      env,
      input,
      encoding: "utf8",
    });
    if (status !== 0 || !expected.test(stdout))
      throw new Error(`${args.join(" ")} failed: ${stderr}${stdout}`);
  };
  const agent = ["--agent", "bench"];
  const wake = (): void => node([script, "wake", ...agent], /HISTORY/);
  const hook = (): void => node([script, "hook", "claude-code"], /HISTORY/, JSON.stringify({ cwd }));
  const { bare, ...verbs } = await race({
    bare: () => node(["-e", "0"], /^$/),
    wake,
    hook,
    recall: (round) => node([script, "recall", queries[round], ...agent], /./),
    note: (round) => node([script, "note", fresh[round], ...agent], /^Saved/),
    "wake, after a write": wake,
    "hook, after a write": hook,
  });
  return Object.entries(verbs).map(([name, ours]) => {
    const ratio = ours / bare;
    return { name, ours, theirs: bare, ratio, met: ratio <= MOST_TIMES_NODE };
  });
});

const tools = await withNotes(
  Number(values["mcp-notes"]),
  async ({ script, env, user }, cwd, { parts, queries }) => {
    const entityOf = (text: string, name: string) => ({ name, entityType: "note", observations: [text] });
    const store = join(user, "memory.jsonl");
    const entities = textsOf(parts).map((text, i) =>
      JSON.stringify({ type: "entity", ...entityOf(text, `note ${i}`) }),
    );
    writeFileSync(store, entities.join("\n"));
    const command = process.execPath;
    const ours = await mcpClient({ command, args: [script, "mcp"], cwd, env }, { legacy: true });
    const peer = await mcpClient(
      { command, args: [PEER], env: { ...env, MEMORY_FILE_PATH: store } },
      { legacy: true },
    );
    const ask = async (...call: Parameters<typeof callTool>): Promise<void> => {
      const said = await callTool(...call);
      if (said.startsWith("Error: ")) throw new Error(said);
    };
    const times = await race({
      saving: (round) => ask(ours, "note", { text: fresh[round] }),
      "their saving": (round) =>
        ask(peer, "create_entities", { entities: [entityOf(fresh[round], `new ${round}`)] }),
      searching: (round) => ask(ours, "recall", { query: queries[round] }),
      "their searching": (round) => ask(peer, "search_nodes", { query: queries[round] }),
    }).finally(() => Promise.all([ours.close(), peer.close()]));
    return ["saving", "searching"].map((name) => {
      const ratio = times[`their ${name}`] / times[name];
      return {
        name,
        ours: times[name],
        theirs: times[`their ${name}`],
        ratio,
        met: ratio >= LEAST_TIMES_FASTER,
      };
    });
  },
);

const cellsOf = ({ name, ours, theirs, ratio, met }: Row): string[] => [
  name,
  ...[ours, theirs, ratio].map((figure) => figure.toFixed(1)),
  met ? "met" : "missed",
];
printTable([
  [`Process, ${values.notes} notes`, "ms", "node -e 0, ms", "Times as long", `At most ${MOST_TIMES_NODE}`],
  ...processes.map(cellsOf),
]);
printTable([
  [
    `MCP, ${values["mcp-notes"]} notes`,
    "ms",
    "server-memory, ms",
    "Times faster",
    `At least ${LEAST_TIMES_FASTER}`,
  ],
  ...tools.map(cellsOf),
]);
process.exitCode = [...processes, ...tools].every(({ met }) => met) ? 0 : 1;

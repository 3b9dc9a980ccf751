/** The command as whole processes beside `node -e 0`, and the MCP server beside the reference memory server. */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Computer } from "../../../cli/testing/computer.ts";
import { callTool, mcpClient } from "../../../cli/testing/mcp.ts";
import { type Corpus, corpusOf, PROJECT, textsOf } from "./corpus.ts";
import { type Figures, median, TINY } from "./stage.ts";

const PEER = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js");

export class CommandProbes {
  /** Sentences that are in neither store. */
  private readonly fresh = textsOf(corpusOf(TINY, 2));

  constructor(
    private readonly corpus: Corpus,
    private readonly rounds: number,
  ) {}

  /** `wake` follows a write. */
  processes(): Promise<Figures> {
    const { fresh, corpus } = this;
    return this.withNotes(({ script, env }, cwd) => {
      const node = (args: string[], expected: RegExp): void => {
        const { status, stdout, stderr } = spawnSync(process.execPath, args, {
          cwd,
          env,
          encoding: "utf8",
        });
        if (status !== 0 || !expected.test(stdout))
          throw new Error(`${args.join(" ")} failed: ${stderr}${stdout}`);
      };
      const agent = ["--agent", "bench"];
      return this.race({
        node: () => node(["-e", "0"], /^$/),
        recall: (round) => node([script, "recall", corpus.queries[round], ...agent], /./),
        note: (round) => node([script, "note", fresh[round], ...agent], /^Saved/),
        wake: () => node([script, "wake", ...agent], /FACTS AND DECISIONS/),
      });
    });
  }

  mcp(): Promise<Figures> {
    const { fresh, corpus } = this;
    return this.withNotes(async ({ script, env, user }, cwd) => {
      const entityOf = (text: string, name: string): object => ({
        name,
        entityType: "note",
        observations: [text],
      });
      const store = join(user, "memory.jsonl");
      const entities = textsOf(corpus).map((text, i) =>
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
      return this.race({
        saving: (round) => ask(ours, "note", { text: fresh[round] }),
        theirSaving: (round) =>
          ask(peer, "create_entities", { entities: [entityOf(fresh[round], `new ${round}`)] }),
        searching: (round) => ask(ours, "recall", { query: corpus.queries[round] }),
        theirSearching: (round) => ask(peer, "search_nodes", { query: corpus.queries[round] }),
      }).finally(() => Promise.all([ours.close(), peer.close()]));
    });
  }

  /** Takes turns, so that a busy moment falls on all alike. Gives medians. */
  private async race(works: Record<string, (round: number) => unknown>): Promise<Figures> {
    const times = Object.entries(works).map(([name, work]) => ({ name, work, all: [] as number[] }));
    for (let round = 0; round < this.rounds; round++) {
      for (const { work, all } of times) {
        const start = performance.now();
        await work(round);
        all.push(performance.now() - start);
      }
    }
    return Object.fromEntries(times.map(({ name, all }) => [name, median(all)]));
  }

  private async withNotes(measure: (computer: Computer, cwd: string) => Promise<Figures>): Promise<Figures> {
    const computer = new Computer();
    try {
      const cwd = computer.repository("repository");
      writeFileSync(join(computer.user, "log.txt"), this.corpus.parts.join(""));
      await computer.ok(["import", "log.txt"]);
      await computer.ok(["link", PROJECT], { cwd });
      return await measure(computer, cwd);
    } finally {
      await computer.remove();
    }
  }
}

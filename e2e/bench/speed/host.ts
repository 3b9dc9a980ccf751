/** Five MCP servers on one home with the real model. It reads /proc, and so runs only on Linux. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { recordedHost } from "../../../cli/host/ask.ts";
import { Computer } from "../../../cli/testing/computer.ts";
import { callTool, mcpClient } from "../../../cli/testing/mcp.ts";
import { childrenOf, idlingAfter } from "../../../cli/testing/processes.ts";
import { modelFolder } from "../../../scripts/model.ts";
import { type Corpus, PROJECT } from "./corpus.ts";
import type { Figures } from "./stage.ts";

const SERVERS = 5;
/** In milliseconds. The kernel counts processor time in ticks. */
const [IDLES_AFTER, WATCHED_FOR, TICK] = [10_000, 20_000, 10];

export async function hostFigures(corpus: Corpus): Promise<Figures> {
  const computer = new Computer();
  const clients: Awaited<ReturnType<typeof mcpClient>>[] = [];
  try {
    writeFileSync(join(computer.user, "log.txt"), corpus.parts.join(""));
    await computer.ok(["import", "log.txt"]);
    await computer.ok(["model", "use", await modelFolder()]);
    await computer.ok(["sync", computer.repository("remote")]);
    const args = [...idlingAfter(IDLES_AFTER), computer.script, "mcp", "--project", PROJECT];
    for (const query of corpus.queries.slice(0, SERVERS)) {
      const client = await mcpClient(
        { command: process.execPath, args, env: computer.env },
        { legacy: true },
      );
      clients.push(client);
      const said = await callTool(client, "recall", { query });
      if (said.startsWith("Error: ")) throw new Error(said);
    }
    const servers = clients.map(({ transport }) => (transport as unknown as { pid: number }).pid);
    const models = (): number[] => servers.flatMap(childrenOf);
    if (models().length !== 1) throw new Error(`${models().length} models run, and not one.`);
    const memory = memoryOf([...servers, ...models()]);
    for (let waited = 0; models().length > 0 && waited < 3 * IDLES_AFTER; waited += 500) await pause(500);
    const host = recordedHost(computer.home)?.pid as number;
    const before = ticksOf(host);
    await pause(WATCHED_FOR);
    return {
      memory,
      "idle memory": memoryOf([...servers, ...models()]),
      "idle time a second": ((ticksOf(host) - before) * TICK * 1000) / WATCHED_FOR,
    };
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await computer.remove();
  }
}

/** Resident, so what the processes share counts once for each. */
function memoryOf(pids: number[]): number {
  const kilobytes = pids.map(
    (pid) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1],
  );
  return kilobytes.reduce((sum, each) => sum + 1024 * Number(each), 0);
}

function ticksOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return Number(user) + Number(system);
}

import { createInterface } from "node:readline/promises";
import { CLIENT_IDS, CLIENT_STEPS, INSTRUCTION_BLOCK } from "../../worker/agents/connecting.ts";
import { changeFiles, lineFor } from "../clients/changes.ts";
import { clientHere, isInstalled } from "../clients/installed.ts";
import { namedClients } from "../clients/names.ts";
import { connectFile } from "../clients/settings-file.ts";
import { commandLine } from "../clients/shell.ts";
import type { Invocation } from "../invocation.ts";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";

const PAIRING =
  "The app shows what your agents save, and notes that you already have there reach them, once you pair it.";

export const verb: Verb<{ dryRun?: boolean; instructions?: boolean; home?: string }> = {
  arguments: "[client...]",
  flags: {
    "--dry-run": "Say what would change, and change nothing",
    "--instructions": "Only print a block for AGENTS.md, for an agent without MCP",
  },
  details: `The clients are ${CLIENT_IDS.join(", ")}.\nWithout a name, it connects those that are installed. Run it again after an upgrade.`,
  async run(invocation, names, { dryRun = false, instructions, home }) {
    if (instructions) return { text: INSTRUCTION_BLOCK, json: INSTRUCTION_BLOCK };
    if (invocation.project !== undefined)
      throw new UsageError(
        "A connection holds for every repository. Leave out --project, and see carryover link.",
      );
    const installed = CLIENT_IDS.filter((id) => isInstalled(clientHere(id, invocation)));
    const clients = names.length > 0 ? namedClients(names) : installed;
    if (clients.length === 0) {
      throw new Error(
        `No client was found. Name yours (${CLIENT_IDS.join(", ")}), or for another agent run carryover connect --instructions.`,
      );
    }
    if (/[\\/]_npx[\\/]/.test(invocation.root))
      say("Warning: this runs from npx's cache, which npm may empty. Install Carryover, and connect again.");
    const changes = changeFiles(invocation, clients, (file, settings) => connectFile(file, settings, dryRun));
    const lines = clients.flatMap((id) => {
      const own = changes.filter(({ client }) => client === id);
      const next = !dryRun && own.some(({ changed }) => changed) ? [`  ${CLIENT_STEPS[id].next}`] : [];
      const done = dryRun ? "would be written to" : "written to";
      return [CLIENT_STEPS[id].title, ...own.map((change) => lineFor(change, done)), ...next];
    });
    const failed = changes.some(({ problem }) => problem);
    if (dryRun || invocation.json) return { text: lines.join("\n"), json: changes, failed };
    print(`${lines.join("\n")}\n\n${PAIRING}`);
    if (!failed && (await wantsToPair())) return pair(invocation);
    const command = commandLine(["carryover", ...(home ? ["--home", invocation.home] : [])], "sh");
    return { text: `To pair, run ${command} and open the link that it prints.`, json: changes, failed };
  },
};

async function wantsToPair(): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
  const answer = await Promise.race([terminal.question("Pair now? [Y/n] ").catch(() => "no"), closed]);
  terminal.close();
  return /^\s*(?:y|$)/i.test(answer);
}

async function pair(invocation: Invocation): ReturnType<Verb["run"]> {
  invocation.staysUp = true;
  return (await import("../serve/serve.ts")).verb.run(invocation, [], {});
}

import { CLIENT_IDS, CLIENT_STEPS, INSTRUCTION_BLOCK } from "../../worker/agents/connecting.ts";
import { changeFiles, lineFor } from "../clients/changes.ts";
import { clientHere, isInstalled } from "../clients/installed.ts";
import { namedClients } from "../clients/names.ts";
import { connectFile } from "../clients/settings-file.ts";
import { keepInTouch } from "../host/setting-up.ts";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";

export const verb: Verb<{ dryRun?: boolean; instructions?: boolean; yes?: boolean; home?: string }> = {
  arguments: "[client...]",
  flags: {
    "--dry-run": "Say what would change, and change nothing",
    "--yes": "Add the login item and get the model, without asking",
    "--instructions": "Only print a block for AGENTS.md, for an agent without MCP",
  },
  details: `The clients are ${CLIENT_IDS.join(", ")}.\nWithout a name, it connects those that are installed. Run it again after an upgrade.`,
  async run(invocation, names, { dryRun = false, instructions, ...flags }) {
    if (instructions && (names.length > 0 || dryRun || flags.yes))
      throw new UsageError("--instructions only prints a text. Give it alone.");
    if (instructions) return { text: INSTRUCTION_BLOCK, json: INSTRUCTION_BLOCK };
    const installed = CLIENT_IDS.filter((id) => isInstalled(clientHere(id, invocation)));
    const clients = names.length > 0 ? namedClients(names) : installed;
    if (clients.length === 0) {
      throw new Error(
        `No client was found. Name yours (${CLIENT_IDS.join(", ")}), or for another agent run carryover connect --instructions.`,
      );
    }
    if (/[\\/]_npx[\\/]/.test(invocation.root))
      say("Warning: this runs from npx's cache, which npm may empty. Install Carryover, and connect again.");
    const changes = changeFiles(
      clients,
      (id) => clientHere(id, invocation),
      (file, settings) => connectFile(file, settings, dryRun),
    );
    const lines = clients.flatMap((id) => {
      const own = changes.filter(({ client }) => client === id);
      const next = !dryRun && own.some(({ changed }) => changed) ? [`  ${CLIENT_STEPS[id].next}`] : [];
      const done = dryRun ? "would be written to" : "written to";
      return [CLIENT_STEPS[id].title, ...own.map((change) => lineFor(change, done)), ...next];
    });
    if (!invocation.json) print(`${lines.join("\n")}\n`);
    const { text, failed } = await keepInTouch(invocation, { ...flags, dryRun });
    return { text, json: changes, failed: failed || changes.some(({ problem }) => problem) };
  },
};

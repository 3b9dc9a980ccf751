import { CLIENT_IDS, CLIENT_STEPS, INSTRUCTION_BLOCK } from "../../worker/agents/connecting.ts";
import { startTokensKey } from "../../worker/context/handoffs/chats.ts";
import { BUDGET } from "../../worker/language/budget.ts";
import { changeFiles, lineFor } from "../clients/changes.ts";
import { clientHere, isInstalled } from "../clients/installed.ts";
import { namedClients } from "../clients/names.ts";
import { connectFile } from "../clients/settings-file.ts";
import { agrees, keepInTouch } from "../host/setting-up.ts";
import { offerMemories } from "../import/offer.ts";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb, wholeNumber } from "../verb.ts";

type Flags = { dryRun?: boolean; instructions?: boolean; yes?: boolean; home?: string; tokens?: string };

export const verb: Verb<Flags> = {
  arguments: "[client...]",
  flags: {
    "--dry-run": "Say what would change, and change nothing",
    "--tokens <n>": "The size of what a chat starts with; 2000 until you set it",
    "--yes": "Add the login item and get the model, without asking",
    "--instructions": "Only print a block for AGENTS.md, for an agent without MCP",
  },
  details: `The clients are ${CLIENT_IDS.join(", ")}.\nWithout a name, it connects those that are installed. Run it again after an upgrade.`,
  async run(invocation, names, { dryRun = false, instructions, ...flags }) {
    const tokens = wholeNumber("--tokens", flags.tokens, BUDGET);
    if (instructions && (names.length > 0 || dryRun || flags.yes || tokens))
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
    const changes = changeFiles(clients, (id) => clientHere(id, invocation), connectFile, dryRun);
    for (const id of tokens && !dryRun ? clients : [])
      await (await invocation.platform()).store.local.set(startTokensKey(id), tokens);
    const lines = clients.flatMap((id) => {
      const own = changes.filter(({ client }) => client === id);
      const { title, grants, next } = CLIENT_STEPS[id];
      const remarks = [
        grants &&
          !own.some(({ problem }) => problem) &&
          `Saving ${dryRun ? "would need" : "needs"} no click: ${grants}.`,
        tokens &&
          `A chat ${dryRun ? "would start" : "starts"} with up to ${tokens} tokens${tokens > BUDGET.usual ? ", or the 10,000 characters that a hook may give" : ""}.`,
        !dryRun && own.some(({ changed }) => changed) && next,
      ].flatMap((remark) => (remark ? `  ${remark}` : []));
      return [title, ...own.map((change) => lineFor(change, "written to", dryRun)), ...remarks];
    });
    if (!invocation.json) print(`${lines.join("\n")}\n`);
    const { text, failed } = await keepInTouch(invocation, { ...flags, dryRun });
    if (!invocation.json) print(text);
    await offerMemories(invocation, clients, { yes: flags.yes, dryRun, agrees });
    return { text: "", json: changes, failed: failed || changes.some(({ problem }) => problem) };
  },
};

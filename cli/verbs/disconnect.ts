import { CLIENT_IDS, CLIENT_STEPS } from "../../worker/agents/connecting.ts";
import { changeFiles, lineFor } from "../clients/changes.ts";
import { namedClients } from "../clients/names.ts";
import { disconnectFile } from "../clients/settings-file.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ dryRun?: boolean }> = {
  arguments: "[client...]",
  flags: { "--dry-run": "Say what would change, and change nothing" },
  details: `The clients are ${CLIENT_IDS.join(", ")}.\nWithout a name, it disconnects all. Your notes stay.`,
  async run(invocation, names, { dryRun = false }) {
    const clients = names.length > 0 ? namedClients(names) : [...CLIENT_IDS];
    const all = changeFiles(invocation, clients, (file, settings) => disconnectFile(file, settings, dryRun));
    const changes = all.filter(({ changed, problem }) => changed || problem);
    const lines = changes.flatMap((change, i) => [
      ...(change.client === changes[i - 1]?.client ? [] : [CLIENT_STEPS[change.client].title]),
      lineFor(change, dryRun ? "would be taken out of" : "taken out of"),
    ]);
    const text = `${lines.join("\n") || "Nothing was connected."}\nYour notes stay in ${invocation.home}.`;
    return { text, json: changes, failed: changes.some(({ problem }) => problem) };
  },
};

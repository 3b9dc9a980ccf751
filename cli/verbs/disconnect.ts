import { dirname } from "node:path";
import { CLIENT_IDS, CLIENT_STEPS, type ClientId } from "../../worker/agents/connecting.ts";
import { changeFiles, lineFor } from "../clients/changes.ts";
import type { Client } from "../clients/clients.ts";
import { clientHere, connectedHome, isInstalled } from "../clients/installed.ts";
import { namedClients } from "../clients/names.ts";
import { disconnectFile } from "../clients/settings-file.ts";
import { installedItem, removeItem } from "../host/login-item.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ dryRun?: boolean }> = {
  arguments: "[client...]",
  flags: { "--dry-run": "Say what would change, and change nothing" },
  details: `The clients are ${CLIENT_IDS.join(", ")}.\nWithout a name, it disconnects all. The login item goes with the last one. Your notes stay.`,
  async run(invocation, names, { dryRun = false }) {
    const clients = names.length > 0 ? namedClients(names) : [...CLIENT_IDS];
    const homeOf = (id: ClientId): string | undefined => connectedHome(id, invocation);
    // VS Code and Copilot CLI share files, which stay while one of them does.
    const staying = CLIENT_IDS.filter(
      (id) =>
        !clients.includes(id) && homeOf(id) && (id !== "copilot" || isInstalled(clientHere(id, invocation))),
    );
    const kept = staying.flatMap((id) => clientHere(id, invocation).settings.map(({ file }) => file));
    const connected = (id: ClientId): Client => {
      const client = clientHere(id, { root: invocation.root, home: homeOf(id) ?? invocation.home });
      return { ...client, settings: client.settings.filter(({ file }) => !kept.includes(file)) };
    };
    const all = changeFiles(clients, connected, disconnectFile, dryRun);
    const changes = all.filter(({ changed, problem }) => changed || problem);
    const lines = changes.flatMap((change, i) => [
      ...(change.client === changes[i - 1]?.client ? [] : [CLIENT_STEPS[change.client].title]),
      lineFor(change, "taken out of", dryRun),
    ]);
    if (clients.includes("copilot") && staying.includes("vscode"))
      lines.push("Copilot CLI stays connected, since VS Code uses its settings. Disconnect vscode too.");
    const item = staying.length === 0 && installedItem();
    if (item) lines.push("Login item", `  ${dryRun ? "would be " : ""}taken out of ${dirname(item.file)}`);
    if (item && !dryRun) removeItem();
    const text = `${lines.join("\n") || "Nothing was connected."}\nYour notes stay in ${invocation.home}.`;
    return { text, json: changes, failed: changes.some(({ problem }) => problem) };
  },
};

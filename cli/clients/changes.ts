/** What `connect` and `disconnect` share: each file of each client is changed or left alone by itself. */
import { CLIENT_STEPS, type ClientId } from "../../worker/agents/connecting.ts";
import { say } from "../terminal.ts";
import type { Client, Setting } from "./clients.ts";
import { type Change, causeOf } from "./settings-file.ts";

export interface FileChange extends Change {
  client: ClientId;
  file: string;
  /** What of ours belongs in it. */
  entries: string[];
  /** Why it was left alone. */
  problem?: string;
}

export function changeFiles(
  clients: ClientId[],
  clientOf: (id: ClientId) => Client,
  change: (file: string, settings: Setting[], dryRun: boolean) => Change,
  dryRun: boolean,
): FileChange[] {
  return clients.flatMap((client) => {
    const { settings: all } = clientOf(client);
    return [...new Set(all.map(({ file }) => file))].map((file) => {
      const settings = all.filter((setting) => setting.file === file);
      const entries = [
        ...new Set(settings.map(({ kind, path }) => (path[1] === "allow" ? "approval" : kind))),
      ];
      try {
        return { client, file, entries, ...change(file, settings, dryRun) };
      } catch (error) {
        const problem = causeOf(error);
        const { title } = CLIENT_STEPS[client];
        say(
          `carryover: ${title}'s ${file} ${dryRun ? "would be" : "is"} left alone, because ${problem}. Mend that, and run this again.`,
        );
        return { client, file, entries, changed: false, problem };
      }
    });
  });
}

/** `done` is such as "written to". */
export function lineFor(change: FileChange, done: string, dryRun: boolean): string {
  const { file, entries, changed, backup, problem } = change;
  const would = dryRun ? "would be " : "";
  if (problem) return `  ${would}left alone: ${file}`;
  const what = entries
    .map((kind) => ({ rule: "rule not to read the home folder", hook: "hooks" })[kind] ?? kind)
    .join(", ");
  if (!changed) return `  ${what} already in ${file}`;
  return `  ${what} ${would}${done} ${file}${backup ? `\n    backup${dryRun ? " would be" : ""}: ${backup}` : ""}`;
}

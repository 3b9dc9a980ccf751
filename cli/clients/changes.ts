/** What `connect` and `disconnect` share: each file of each client is changed or left alone by itself. */
import { CLIENT_STEPS, type ClientId } from "../../worker/agents/connecting.ts";
import { say } from "../terminal.ts";
import type { Client, Setting } from "./clients.ts";
import { byFile } from "./installed.ts";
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
  change: (file: string, settings: Setting[]) => Change,
): FileChange[] {
  return clients.flatMap((client) =>
    byFile(clientOf(client)).map(([file, settings]) => {
      const about = {
        client,
        file,
        entries: [...new Set(settings.map(({ kind, path }) => (path[1] === "allow" ? "approval" : kind)))],
      };
      try {
        return { ...about, ...change(file, settings) };
      } catch (error) {
        const problem = causeOf(error);
        const { title } = CLIENT_STEPS[client];
        say(
          `carryover: ${title}'s ${file} is left alone, because ${problem}. Mend that, and run this again.`,
        );
        return { ...about, changed: false, problem };
      }
    }),
  );
}

/** `done` is such as "added to". */
export function lineFor({ file, entries, changed, backup, problem }: FileChange, done: string): string {
  if (problem) return `  left alone: ${file}`;
  const what = entries
    .map((kind) => ({ rule: "rule not to read the home folder", hook: "hooks" })[kind] ?? kind)
    .join(", ");
  if (!changed) return `  ${what} already in ${file}`;
  return `  ${what} ${done} ${file}${backup ? `\n    backup: ${backup}` : ""}`;
}

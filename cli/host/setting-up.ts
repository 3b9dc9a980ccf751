/** The second half of `connect`: the login item and the model. */
import { createInterface } from "node:readline/promises";
import { chosenModel } from "../../worker/search/meaning/chosen-model.ts";
import { commandLine } from "../clients/shell.ts";
import type { Invocation } from "../invocation.ts";
import { offerOf, servedLink } from "../serve/addresses.ts";
import { say } from "../terminal.ts";
import { download, SIZE } from "../verbs/model.ts";
import { addItem, installedItem, keepProxies } from "./login-item.ts";

const ITEM = "start Carryover at login, so that what you change in the app always reaches your agents";
const MODEL = `, and download a model (${SIZE}) to search by meaning`;

export async function keepInTouch(
  invocation: Invocation,
  { yes, dryRun, home }: { yes?: boolean; dryRun: boolean; home?: string },
): Promise<{ text: string; failed?: boolean }> {
  const lacksModel = !(await chosenModel(await invocation.platform()));
  const offer = ITEM + (lacksModel ? MODEL : "");
  const command = commandLine(["carryover", ...(home ? ["--home", invocation.home] : [])], "sh");
  // One that is there was agreed to, and is mended without a question.
  const hasItem = installedItem() !== undefined;
  if (dryRun) return { text: `${yes || hasItem ? "It would also" : "It would offer to"} ${offer}.` };
  const isAgreed = yes || (!hasItem && !invocation.json && (await agrees(`Also ${offer}? [Y/n] `)));
  if (!isAgreed && !hasItem)
    return {
      text: `To ${offer}, run ${command} connect --yes\nTo pair the app, run ${command} and open the link that it prints.`,
    };

  const lines: string[] = [];
  let failed = false;
  const fail = ({ message }: Error): void => {
    say(`carryover: ${message}`);
    failed = true;
  };
  if (lacksModel && isAgreed)
    await download(await invocation.notebook()).then(() => lines.push("Search by meaning is on."), fail);
  else if (lacksModel) lines.push(`To search by meaning, run ${command} model get (${SIZE})`);
  try {
    const link = await servedLink(invocation);
    await keepProxies(invocation);
    const { file, startsNow } = addItem(invocation);
    const until = `  It starts at your next login. Until then, the app is served while an agent or ${command} runs.`;
    lines.push(`Login item written to ${file}`, ...(startsNow ? [] : [until]), offerOf(link));
  } catch (error) {
    fail(error as Error);
  }
  return { text: lines.join("\n"), failed };
}

export async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("no")));
  const answer = await Promise.race([terminal.question(question).catch(() => "no"), closed]);
  terminal.close();
  return /^\s*(?:y|$)/i.test(answer);
}

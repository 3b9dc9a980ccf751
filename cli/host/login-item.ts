/** This user's one login item, which runs `carryover host`. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { publish, remove } from "../../worker/platform/node/disk.ts";
import { launchOf, systemHere } from "../clients/installed.ts";
import { causeOf } from "../clients/settings-file.ts";
import type { Invocation } from "../invocation.ts";
import { type LoginForm, loginForms, textOf, wordsIn } from "./login-forms.ts";

const PROXIES = "login-proxies";

/** A login item starts without the shell's variables. These may hold a password, so the home keeps them, not the item. */
export async function keepProxies(invocation: Invocation): Promise<void> {
  const proxies = Object.entries(process.env).filter(([name]) => /^(?:https?|no)_proxy$/i.test(name));
  await (await invocation.platform()).store.local.set(PROXIES, Object.fromEntries(proxies));
}

export async function restoreProxies(invocation: Invocation): Promise<void> {
  const kept = await (await invocation.platform()).store.local.get<Record<string, string>>(PROXIES);
  Object.assign(process.env, { ...kept, ...process.env });
}

export function installedItem(): LoginForm | undefined {
  return loginForms(systemHere()).find(({ file }) => existsSync(file));
}

export function commandIn(item: LoginForm): string[] {
  return wordsIn(item, readFileSync(item.file, "utf8"));
}

/** It replaces one that is there, so that an upgraded host starts. */
export function addItem(invocation: Invocation): LoginForm {
  const { node, script, home } = launchOf(invocation);
  let cause = "";
  for (const form of loginForms(systemHere())) {
    try {
      removeItem();
      mkdirSync(dirname(form.file), { recursive: true });
      publish(form.file, textOf(form, [node, script, "host", "--home", home]));
      const refused = form.start.find((words) => !succeeds(words));
      if (!refused) return form;
      cause = `"${refused.join(" ")}" failed`;
      removeItem();
    } catch (error) {
      cause = `of ${form.file}: ${causeOf(error)}`;
    }
  }
  throw new Error(`No login item was added, because ${cause}. Mend that, and run this again.`);
}

export function removeItem(): void {
  for (let item = installedItem(); item; item = installedItem()) {
    for (const words of item.stop) succeeds(words);
    remove(item.file);
  }
}

function succeeds([program, ...args]: string[]): boolean {
  return spawnSync(program, args, { stdio: "ignore", timeout: 30_000 }).status === 0;
}

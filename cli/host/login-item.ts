/** This user's one login item, which runs `carryover host`. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { publish, remove } from "../../worker/platform/node/disk.ts";
import { launchOf, systemHere } from "../clients/installed.ts";
import { causeOf } from "../clients/settings-file.ts";
import type { Invocation } from "../invocation.ts";
import { type LoginForm, loginForms, textOf, wordsIn } from "./login-forms.ts";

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
      publish(form.file, textOf(form, [node, script, "host", "--home", home]), { mode: 0o644 });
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

/** Secrets come from the environment or a prompt. An argument would stay in the shell's history. */
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import type { Credential, GivenSettings } from "../../../worker/sync/settings.ts";
import { say } from "../../terminal.ts";

export type Secrets = Partial<Record<Credential, string>>;
type Kind = keyof typeof SECRETS;

/** Each setting, its variable and its prompt. */
const SECRETS = {
  password: [
    ["username", "CARRYOVER_USER", "User name"],
    ["password", "CARRYOVER_PASSWORD", "Password"],
  ],
  key: [
    ["accessKeyId", "AWS_ACCESS_KEY_ID", "Access key"],
    ["secretAccessKey", "AWS_SECRET_ACCESS_KEY", "Secret key"],
  ],
  passphrase: [["passphrase", "CARRYOVER_PASSPHRASE", "Passphrase"]],
} as const;

export const HOW_TO_GIVE: Record<Kind, string> = {
  password: "Set CARRYOVER_USER and CARRYOVER_PASSWORD, or run this in a terminal to be asked.",
  key: "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY (and AWS_SESSION_TOKEN for a temporary key), or run this in a terminal to be asked.",
  passphrase: "Set CARRYOVER_PASSPHRASE, or run this in a terminal to be asked.",
};

export function fromEnvironment(kind: Kind): Secrets {
  const given = SECRETS[kind].map(([name, variable]) => [name, process.env[variable]]);
  const secrets: Secrets = Object.fromEntries(given.filter(([, value]) => value));
  // A temporary key's token comes and goes with it.
  return secrets.accessKeyId
    ? { ...secrets, sessionToken: process.env.AWS_SESSION_TOKEN || undefined }
    : secrets;
}

/** Others than those that were tried. Undefined if the environment has none, and nobody can be asked. */
export async function secretsFor(
  kind: Kind,
  tried: GivenSettings,
  why: string,
): Promise<Secrets | undefined> {
  const secrets = fromEnvironment(kind);
  if (Object.entries(secrets).some(([name, value]) => tried[name as Credential] !== value)) return secrets;
  if (!process.stdin.isTTY) return undefined;
  const [name, secret = name] = SECRETS[kind].map(([setting]) => setting);
  const wasRefused = Boolean(tried[secret]);
  if (wasRefused) say(why);
  if (wasRefused && kind === "key") secrets.sessionToken = undefined;
  for (const [setting, , prompt] of SECRETS[kind])
    secrets[setting] = (!wasRefused && tried[setting]) || (await ask(prompt, setting === secret));
  return secrets;
}

export async function askNewPassphrase(): Promise<string> {
  const given = fromEnvironment("passphrase").passphrase;
  if (given) return given;
  if (!process.stdin.isTTY) throw new Error(`--encrypt needs a passphrase. ${HOW_TO_GIVE.passphrase}`);
  say("Nobody can reset the passphrase, so write it down.");
  const passphrase = await ask("Passphrase", true);
  if (passphrase === "" || passphrase !== (await ask("Repeat the passphrase", true)))
    throw new Error("The two passphrases differ, or are empty. Nothing was changed. Try again.");
  return passphrase;
}

export function ask(prompt: string, isHidden: boolean): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({
    input: process.stdin,
    output: isHidden ? nowhere : process.stderr,
    terminal: true,
  });
  if (isHidden) process.stderr.write(`${prompt}: `);
  return new Promise<string>((resolve, reject) => {
    lines.once("close", () => reject(new Error("Cancelled. Nothing was changed.")));
    lines.question(`${prompt}: `, resolve);
  }).finally(() => {
    lines.close();
    if (isHidden) say("");
  });
}

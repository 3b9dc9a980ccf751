/** Runs git without a shell, and keeps it from running what a repository configures. */
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { type GitOptions, PARTIAL } from "../checkouts.ts";

const SETTINGS = [
  "core.fsmonitor=",
  `core.hooksPath=${devNull}`,
  "core.quotePath=false",
  "color.ui=never",
  "color.grep=never",
  "log.showSignature=false",
  "log.follow=false",
  "submodule.recurse=false",
];
/** These compare files with the index, for which git would pass them through the repository's filters. */
const FILTERING = ["status", "diff-index"];

/** In milliseconds. */
const NOW_WITHIN = 1000;

type Command = { program: string; args: string[]; env: NodeJS.ProcessEnv };

/** Undefined without git. It is never looked for in the repository, as Windows would. */
function gitCommand(args: string[], filters: string[] = []): Command | undefined {
  const name = process.platform === "win32" ? "git.exe" : "git";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const program = folders.map((folder) => join(folder, name)).find(existsSync);
  // Inside one of git's own hooks, such variables name another repository or index.
  const inherited = Object.entries(process.env).filter(([key]) => !/^GIT_(?!CONFIG|EXEC_PATH)/.test(key));
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: "0",
    // A partial clone would fetch what it lacks, through a command of its own choice.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_NO_LAZY_FETCH: "1",
    LC_ALL: "C",
    OFF: "",
  };
  const settings = SETTINGS.flatMap((each) => ["-c", each]);
  settings.push(...filters.map((key) => `--config-env=${key}=OFF`));
  return program ? { program, args: ["--no-pager", ...settings, ...args], env } : undefined;
}

/** Undefined if it fails, and empty if it is late. */
export function askGitNow(cwd: string, args: string[]): string | undefined {
  const command = gitCommand(args);
  const options = { cwd, env: command?.env, timeout: NOW_WITHIN, windowsHide: true };
  const ran = command && spawnSync(command.program, command.args, options);
  return ran?.status === 0 ? String(ran.stdout).trim() : ran?.signal ? "" : undefined;
}

export async function runGit(
  cwd: string,
  deadline: number,
  args: string[],
  { input, onLine }: GitOptions = {},
): Promise<string> {
  const listed = FILTERING.includes(args[0])
    ? await runGit(cwd, deadline, ["config", "--list", "--name-only", "-z"])
    : "";
  const filters = listed.split("\0").filter((key) => key.startsWith("filter."));
  const command = gitCommand(args, filters);
  if (!command) throw new Error("git was not found. Install it, or add it to PATH.");
  const left = deadline - Date.now();
  if (left <= 0) throw new Error("git took too long.");
  const timeout = Number.isFinite(left) ? left : undefined;
  const child = spawn(command.program, command.args, { cwd, env: command.env, timeout, windowsHide: true });
  let [out, err] = ["", ""];
  child.stdin.on("error", () => {}).end(input);
  child.stderr.on("data", (text) => (err += text));
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    out += text;
    if (!onLine || !text.includes("\n")) return;
    const lines = out.split("\n");
    out = lines.pop() as string;
    for (const line of lines) onLine(line);
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", (_, signal) => {
      if (!signal) return;
      // A wrapper's own child may hold them open, and with them this process.
      for (const stream of child.stdio) stream?.destroy();
      reject(new Error("git took too long."));
    });
    // 1 without a message is git's "none found".
    child.on("close", (status) => {
      if (status === 0 || (status === 1 && !err)) resolve(out);
      else reject(new Error(err.includes("promisor") ? PARTIAL : `git: ${err.trim()}`));
    });
  });
}

import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtPackage } from "./package.ts";

export interface Ran {
  out: string;
  err: string;
  /** Undefined while it still runs. */
  status?: number;
}

interface RunOptions {
  cwd?: string;
  /** Without it, stdin stays open. */
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

/** A user with a temporary HOME, who runs the built command. End with `onTestFinished(() => computer.remove())`. */
export class Computer {
  readonly user = realpathSync(mkdtempSync(join(tmpdir(), "carryover user ")));
  readonly home = join(this.user, ".carryover");
  /** Nothing else of the real environment is passed on. */
  readonly env = { HOME: this.user, USERPROFILE: this.user, PATH: join(this.user, "programs") };
  readonly script: string;
  private readonly children: ChildProcessWithoutNullStreams[] = [];

  constructor(readonly root = builtPackage()) {
    this.script = join(root, "bin/carryover.js");
  }

  /** `ran` fills as it goes. */
  start(args: string[], { cwd = this.user, input, env }: RunOptions = {}) {
    const child = spawn(process.execPath, [this.script, ...args], { cwd, env: { ...this.env, ...env } });
    this.children.push(child);
    const ran: Ran = { out: "", err: "", status: undefined };
    child.stdout.setEncoding("utf8").on("data", (text) => (ran.out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (ran.err += text));
    child.stdin.on("error", () => {});
    if (input !== undefined) child.stdin.end(input);
    const ended = once(child, "close").then(([status]) => Object.assign(ran, { status }));
    /** Resolves once stdout matches, or the process has ended. */
    const printed = (pattern: RegExp): Promise<Ran> =>
      new Promise((resolve) => {
        const look = (): void => void (pattern.test(ran.out) && resolve(ran));
        child.stdout.on("data", look);
        ended.then(resolve);
        look();
      });
    return { child, ran, ended, printed };
  }

  run(args: string[], options?: RunOptions): Promise<Ran> {
    return this.start(args, options).ended;
  }

  /** Its stdout. Throws unless it succeeds. */
  async ok(args: string[], options?: RunOptions): Promise<string> {
    const { out, err, status } = await this.run(args, options);
    if (status !== 0) throw new Error(`carryover ${args.join(" ")} ended with ${status}: ${err}${out}`);
    return out;
  }

  async json(args: string[], options?: RunOptions) {
    return JSON.parse(await this.ok([...args, "--json"], options));
  }

  git(cwd: string, ...args: string[]): void {
    const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    execFileSync("git", [...who, ...args], {
      cwd,
      env: { ...this.env, PATH: process.env.PATH },
      stdio: "pipe",
    });
  }

  /** A real repository with one commit, under the user's folder. */
  repository(path: string, remote?: string): string {
    const folder = join(this.user, path);
    mkdirSync(folder, { recursive: true });
    this.git(folder, "init");
    this.git(folder, "commit", "--allow-empty", "-m", `Start ${path}`);
    if (remote) this.git(folder, "remote", "add", "origin", remote);
    return folder;
  }

  async remove(): Promise<void> {
    const running = this.children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill("SIGKILL") && once(child, "exit")));
    rmSync(this.user, { recursive: true, force: true });
  }
}

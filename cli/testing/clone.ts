import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Notebook, openNotebook } from "../../worker/notebook.ts";
import type { Checkout } from "../../worker/platform/checkouts.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { checkoutAt } from "../checkout.ts";
import type { Computer } from "./computer.ts";

/** A real repository on a computer, and the tools as an agent calls them there. Each call opens the notebook anew, as a hook does. */
export class Clone {
  readonly root: string;

  /** Without `from`, it is a new repository on the branch main. */
  constructor(
    readonly computer: Computer,
    name: string,
    from?: string,
    ...options: string[]
  ) {
    this.root = join(computer.user, name);
    mkdirSync(this.root, { recursive: true });
    this.git(...(from ? ["clone", ...options, from, "."] : ["init", "-b", "main", ...options]));
  }

  git(...args: string[]): string {
    const who = ["user.name=test", "user.email=test@example.com", "maintenance.auto=false"].flatMap(
      (each) => ["-c", each],
    );
    const env = { ...this.computer.env, PATH: process.env.PATH };
    return execFileSync("git", [...who, ...args], { cwd: this.root, env, stdio: "pipe", maxBuffer: 2 ** 28 })
      .toString()
      .trim();
  }

  /** Null deletes a file. */
  write(files: Record<string, string | Uint8Array | null>): this {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.root, path);
      mkdirSync(dirname(file), { recursive: true });
      if (content === null) rmSync(file, { recursive: true });
      else writeFileSync(file, content);
    }
    return this;
  }

  commit(files: Record<string, string | null> = {}, message = `Change ${Object.keys(files)}`): string {
    this.write(files).git("add", "-A");
    return /(\w+)\]/.exec(this.git("commit", "--allow-empty", "-m", message))?.[1] as string;
  }

  get notebook(): Notebook {
    return openNotebook(nodePlatform(this.computer.home));
  }

  get checkout() {
    return checkoutAt(this.root, this.computer.user, this.computer.home) as Checkout;
  }

  as(agent: string | null = "codex") {
    return { agent: agent ?? undefined, coding: agent !== null, checkout: this.checkout };
  }

  async note(text: string, more: object = {}, agent?: string | null): Promise<string> {
    return (await this.notebook.noteTool({ text, shelf: "fact", ...more }, this.as(agent))).json.id;
  }

  /** `check` waits for git, so on a busy machine no deadline decides what an agent is given. */
  async wake(agent?: string): Promise<string> {
    await this.missing();
    return (await this.notebook.wakeTool({}, this.as(agent))).json.text;
  }

  async recall(query: string): Promise<string> {
    return (await this.notebook.recallTool({ query }, this.as())).text;
  }

  /** What `check` finds gone, for each doubtful note or line. */
  async missing(...files: string[]): Promise<string[][]> {
    return (await this.notebook.checkRepository(this.checkout, files)).doubtful.map(({ missing }) => missing);
  }

  /** The built command, with git on its PATH. */
  run(args: string[], input?: string) {
    return this.computer.run(args, { cwd: this.root, input, env: { PATH: process.env.PATH as string } });
  }
}

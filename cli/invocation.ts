import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Notebook } from "../worker/notebook.ts";
import type { NodePlatform } from "../worker/platform/node/platform.ts";
import { say } from "./terminal.ts";

/** Set by the build. The platform's own chunk can stay the same while the code behind a cache changes. */
declare const BUILT_AT: string;

export interface CommonFlags {
  home?: string;
  project?: string;
  json?: boolean;
  agent?: string;
  includePrivate?: boolean;
}

/** One run of the command: its common flags, and the notebook in its home folder. */
export class Invocation {
  /** An absolute path. It may not exist yet. */
  readonly home: string;
  /** The name that `--project` gave; null for "-". */
  readonly project: string | null | undefined;
  readonly json: boolean;
  readonly agent?: string;
  readonly includePrivate: boolean;
  /** The work goes on after the verb has returned, so the notebook stays open. */
  staysUp = false;
  private host?: Promise<NodePlatform>;
  private opening?: Promise<Notebook>;

  constructor(
    flags: CommonFlags,
    /** The package's folder, which holds bin/, lib/ and dist/. */
    readonly root: string,
  ) {
    const home = flags.home ?? (process.env.CARRYOVER_HOME || join(homedir(), ".carryover"));
    // No shell expands it in a client's settings, or after "=".
    this.home = resolve(home.replace(/^~(?=$|[\\/])/, () => homedir()));
    this.project = flags.project === "-" ? null : flags.project;
    this.json = flags.json === true;
    this.agent = flags.agent;
    this.includePrivate = flags.includePrivate === true;
  }

  platform(): Promise<NodePlatform> {
    this.host ??= import("../worker/platform/node/platform.ts").then(({ nodePlatform }) => ({
      ...nodePlatform(this.home, (warning) => say(`carryover: ${warning}`)),
      build: BUILT_AT,
    }));
    return this.host;
  }

  /** Loads the core on first use. A verb that stays up calls `start()` on it. */
  notebook(): Promise<Notebook> {
    this.opening ??= this.platform().then(async (platform) =>
      (await import("../worker/notebook.ts")).openNotebook(platform),
    );
    return this.opening;
  }

  async close(): Promise<void> {
    await (await this.opening)?.close();
  }
}

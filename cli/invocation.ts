import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Notebook } from "../worker/notebook.ts";
import type { NodePlatform } from "../worker/platform/node/platform.ts";
import { say } from "./terminal.ts";

/** Set by the build. The platform's own chunk can stay the same while the code behind a cache changes. */
declare const BUILT_AT: string;

/** In milliseconds. The host may have to load the model first. */
const MODEL_WITHIN = 10_000;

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
  /** Set in a process that stays up, and so may be the home's host. */
  candidate?: { isHost: boolean; look(): Promise<void> };
  private loading?: Promise<NodePlatform>;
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
    this.loading ??= import("../worker/platform/node/platform.ts").then(({ nodePlatform }) => ({
      ...nodePlatform(this.home, (warning) => say(`carryover: ${warning}`)),
      build: BUILT_AT,
      embedOnHost: (model, text) => this.embedOnHost(model, text),
    }));
    return this.loading;
  }

  /** Loads the core on first use. Only the host calls `start()` on it. */
  notebook(): Promise<Notebook> {
    this.opening ??= this.platform().then(async (platform) =>
      (await import("../worker/notebook.ts")).openNotebook(platform),
    );
    return this.opening;
  }

  /** The next `notebook()` opens it anew. */
  async close(): Promise<void> {
    const { opening } = this;
    this.opening = undefined;
    await (await opening)?.close();
  }

  private async embedOnHost(model: string, text: string): Promise<Float32Array | undefined> {
    const { askHost } = await import("./host/ask.ts");
    const ask = async (): Promise<number[] | undefined> =>
      this.candidate?.isHost ? undefined : askHost(this.home, "embed", [model, text], MODEL_WITHIN);
    let numbers = await ask();
    // The host has just ended: one of the candidates loads the model, and not each.
    if (!numbers && this.candidate?.isHost === false) numbers = await this.candidate.look().then(ask);
    if (!numbers && this.candidate?.isHost === false) throw new Error("The host is changing. Try again.");
    return numbers && Float32Array.from(numbers);
  }
}

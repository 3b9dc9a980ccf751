/** Coding agents: linked folders, and a project as a zip. */
import { LINKS_KEY } from "../agents/folders/files.ts";
import type { FolderStatus, Link } from "../agents/folders/folder.ts";
import type { Folders } from "../agents/folders/folders.ts";
import { projectName } from "../log/state/projects.ts";
import { checkedCount, checkedOptions, invalid } from "./checks.ts";
import type { Core } from "./core.ts";

/** In milliseconds. The worker looks, because a hidden page's timers may run only once a minute. */
const [LOOK_EVERY, AFTER_CHANGE] = [1000, 100];
const USUAL_TOKENS = 4000;

export interface AgentCalls {
  /** Also starts keeping them up to date. A `status` event of "folders" tells when to ask again. */
  linkedFolders(): Promise<FolderStatus[]>;
  linkFolder(
    handle: FileSystemDirectoryHandle,
    o?: { project?: string | null; tokens?: number },
  ): Promise<void>;
  setFolderBudget(id: string, tokens: number): Promise<void>;
  /** False if the app's files could not be taken out of the folder. */
  unlinkFolder(id: string): Promise<boolean>;
  /** These letters of the inbox were accepted or dismissed. */
  settleLetters(id: string, keys: string[]): Promise<void>;
  projectZip(o?: { project?: string | null; job?: string }): Promise<{ blob: Blob; name: string }>;
}

export function agentCalls(core: Core): AgentCalls {
  let loaded: Folders | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let due = Number.POSITIVE_INFINITY;
  let watching = false;

  const folders = async (): Promise<Folders> => {
    const { Folders } = await import("../agents/folders/folders.ts");
    await core.opened();
    loaded ??= new Folders(core.ledger, () => core.emit({ type: "status", of: "folders" }));
    return loaded;
  };
  /** Loads nothing until a folder is linked. Gives whether one is. */
  const tend = async (): Promise<boolean> => {
    const linked = Boolean((await core.ledger.store.local.get<Link[]>(LINKS_KEY))?.length);
    if (linked || loaded?.statuses.length) await (await folders()).round();
    return linked;
  };
  const lookIn = (delay: number): void => {
    if (!watching || performance.now() + delay >= due) return;
    clearTimeout(timer);
    due = performance.now() + delay;
    timer = setTimeout(async () => {
      due = Number.POSITIVE_INFINITY;
      // A store that fails says so on the next save; here it is tried again.
      if (await tend().catch(() => true)) lookIn(LOOK_EVERY);
    }, delay);
  };
  core.ledger.onChange(() => lookIn(AFTER_CHANGE));

  return {
    async linkedFolders() {
      watching = true;
      if (await tend()) lookIn(LOOK_EVERY);
      return loaded?.statuses ?? [];
    },

    async linkFolder(handle, options) {
      if (handle?.kind !== "directory")
        throw invalid("That is not a folder. Choose the folder that the agent works in.");
      const tokens = checkedBudget(checkedOptions(options).tokens ?? USUAL_TOKENS);
      const { project = null } = await core.scoped({ project: options?.project });
      await (await folders()).link(handle, project, tokens);
      lookIn(LOOK_EVERY);
    },

    async setFolderBudget(id, tokens) {
      checkedBudget(tokens);
      await (await folders()).update(id, (link) => Object.assign(link, { tokens }));
    },

    unlinkFolder: async (id) => (await folders()).unlink(id),

    settleLetters: async (id, keys) => (await folders()).update(id, (link) => link.settled.push(...keys)),

    projectZip: (options) =>
      core.job(options?.job, async (job) => {
        const [{ memoryFiles, slugOf }, { zipOf }] = await Promise.all([
          import("../export/memory-folder.ts"),
          import("../export/memory-zip.ts"),
        ]);
        for (;;) {
          const { view, project = null } = await core.scoped({ project: checkedOptions(options).project });
          const blob = await zipOf(await memoryFiles(view, project, job), job);
          // An erasure in the meantime leaves a new state, and the old one still holds the text.
          if (core.ledger.state === view.state)
            return { blob, name: `${slugOf(projectName(view.state, project) ?? "carryover")}-memory.zip` };
        }
      }),
  };
}

function checkedBudget(tokens: unknown): number {
  return checkedCount("tokens", tokens, 1000, 100_000);
}

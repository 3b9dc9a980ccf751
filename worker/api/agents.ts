/** For agents that work through files: a project as a zip, and the end of the folders that earlier releases linked. */
import { projectName } from "../log/state/projects.ts";
import type { Folder, FolderHandle } from "../platform/ports.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { JOB, options, PROJECT, text } from "./schemas.ts";

const LINKS = "agents/links";

export interface FormerLink {
  id: string;
  handle: FolderHandle;
  project: string | null;
  settled: string[];
  /** The replies in its inbox. Undefined if the folder is out of reach. */
  waiting?: string;
}

const linksOf = async ({ ledger }: Core): Promise<FormerLink[]> =>
  (await ledger.store.local.get(LINKS)) ?? [];

export const agentCalls = {
  /** Takes our files out of each folder that was linked, and gives the replies that wait there. */
  formerFolders: call([], async (core): Promise<FormerLink[]> => {
    const links = await linksOf(core);
    for (const link of links) {
      const { windUp } = await import("../replies/former-folders.ts");
      link.project = projectName((await core.scoped()).view.state, link.project);
      const folder = core.platform.folder(link.handle) as Folder;
      link.waiting = await windUp(folder, link.project, link.settled).catch(() => undefined);
    }
    return links;
  }),

  forgetFolder: call([text("id")], async (core, id): Promise<void> => {
    const others = (await linksOf(core)).filter((link) => link.id !== id);
    await core.ledger.store.local.set(LINKS, others);
  }),

  projectZip: call([options({ project: PROJECT, ...JOB })], (core, { project: name, job: jobName }) =>
    core.job(jobName, async (job) => {
      const [{ memoryFiles, slugOf }, { zipOf }] = await Promise.all([
        import("../export/memory-folder.ts"),
        import("../export/memory-zip.ts"),
      ]);
      return core.unerased(async () => {
        const { view, project = null } = await core.scoped({ project: name });
        const blob = await zipOf(await memoryFiles(view, project, job), job);
        return { blob, name: `${slugOf(projectName(view.state, project) ?? "carryover")}-memory.zip` };
      });
    }),
  ),
};

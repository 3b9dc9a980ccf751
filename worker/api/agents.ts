/** Coding agents that work through files: linked folders, and a project as a zip. */
import { LINKS_KEY } from "../agents/folders/files.ts";
import type { Folders } from "../agents/folders/folders.ts";
import { projectName } from "../log/state/projects.ts";
import type { FolderHandle } from "../platform/ports.ts";
import { call } from "./call.ts";
import { type Core, perCore } from "./core.ts";
import { count, flag, JOB, list, maybe, opaque, options, PROJECT, text } from "./schemas.ts";

/** In milliseconds. The worker looks, because a hidden page's timers may run only once a minute. */
const [LOOK_EVERY, AFTER_CHANGE] = [1000, 100];
const SETTINGS = { tokens: maybe(count("tokens", 1000, 100_000)), acceptsInbox: flag("acceptsInbox") };

const known = perCore((): { folders?: Folders } => ({}));

export const agentCalls = {
  linkedFolders: call({
    help: "Brings the linked folders up to date, and says how each stands. A `status` event of “folders” tells when to ask again.",
    input: [],
    run: (core) => tend(core).then(() => known(core).folders?.statuses ?? []),
  }),

  linkFolder: call({
    help: "Keeps a project's context in a folder, and reads its inbox.",
    input: [opaque<FolderHandle>(), options({ project: PROJECT, ...SETTINGS })],
    async run(core, handle, { project: name, ...settings }) {
      const { project = null } = await core.scoped({ project: name });
      await (await foldersOf(core)).link(handle, project, settings);
    },
  }),

  changeFolder: call({
    help: "Sets the size of a folder's context, or whether its inbox is accepted without asking.",
    input: [text("id"), options(SETTINGS)],
    run: async (core, id, settings) => (await foldersOf(core)).change(id, settings),
  }),

  unlinkFolder: call({
    help: "Gives false if the app's files could not be taken out of the folder.",
    input: [text("id")],
    run: async (core, id) => (await foldersOf(core)).unlink(id),
  }),

  settleLetters: call({
    help: "These letters of the inbox were accepted or dismissed.",
    input: [text("id"), list("keys", text("key"))],
    run: async (core, id, keys) => (await foldersOf(core)).settle(id, keys),
  }),

  reopenLetters: call({
    help: "These letters wait again, also if they have left the inbox.",
    input: [text("id"), opaque<{ key: string; text: string }[]>()],
    run: async (core, id, letters) => (await foldersOf(core)).reopen(id, letters),
  }),

  projectZip: call({
    help: "A project's notes as a folder of Markdown, zipped.",
    input: [options({ project: PROJECT, ...JOB })],
    run: (core, { project: name, job: jobName }) =>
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
  }),
};

/** Looks each second while a folder is linked, and soon after a change. */
export function keepFoldersTended(core: Core): void {
  let callOff = (): void => {};
  let isSoon = false;
  const lookIn = (delay: number): void => {
    if (isSoon) return;
    callOff();
    isSoon = delay === AFTER_CHANGE;
    callOff = core.timers.after(delay, async () => {
      isSoon = false;
      // A store that fails says so on the next save; here it is tried again.
      if (await tend(core).catch(() => true)) lookIn(LOOK_EVERY);
    });
  };
  core.subscribe((event) => {
    if (event.type === "changed" || (event.type === "status" && event.of === "folders")) lookIn(AFTER_CHANGE);
  });
  lookIn(AFTER_CHANGE);
}

/** Loads nothing until a folder is linked. Gives whether one is. */
async function tend(core: Core): Promise<boolean> {
  const isLinked = Boolean((await core.ledger.store.local.get<unknown[]>(LINKS_KEY))?.length);
  if (isLinked || known(core).folders?.statuses.length) await (await foldersOf(core)).round();
  return isLinked;
}

async function foldersOf(core: Core): Promise<Folders> {
  const { Folders } = await import("../agents/folders/folders.ts");
  await core.opened();
  const own = known(core);
  own.folders ??= new Folders(
    core.ledger,
    core.platform,
    () => core.emit({ type: "status", of: "folders" }),
    core,
  );
  return own.folders;
}

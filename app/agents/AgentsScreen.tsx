import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AGENT_LINES, CONTEXT_FILE } from "../../worker/agents/folders/files.ts";
import type { FolderStatus } from "../../worker/agents/folders/folder.ts";
import { isSample, notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useJob } from "../notebook/useJob.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { choiceOf, type ProjectChoice, project as shown, textOf } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { copyText } from "../ui/clipboard.ts";
import { download } from "../ui/download.ts";
import { Failure } from "../ui/Failure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Progress } from "../ui/Progress.tsx";
import { Screen } from "../ui/Screen.tsx";
import { toast, toastUndo } from "../ui/toast.ts";
import { FolderCard } from "./FolderCard.tsx";
import { linkedFolders, refreshFolders } from "./linked.ts";

export default function AgentsScreen(): JSX.Element {
  const projects = useQuery(() => notebook.projects(), []).data;
  const names = (projects?.projects ?? []).map(({ name }) => name);
  const [picked, setPicked] = useState<ProjectChoice>();
  const usual = projects?.withoutProject === 0 && names.length > 0 ? names[0] : null;
  const project = shown.value !== undefined ? shown.value : picked !== undefined ? picked : usual;

  return (
    <Screen
      title="Linked folders"
      lead={
        <>
          For an agent that can only read and write files. Most others can{" "}
          <a href={hrefOf("/connect")}>connect directly</a>.
        </>
      }
    >
      {shown.value === undefined && names.length > 0 && (
        <label class="field">
          Project to share
          <select
            value={textOf(project)}
            onChange={({ currentTarget }) => setPicked(choiceOf(currentTarget.value))}
          >
            <option value={textOf(null)}>No project</option>
            {names.map((name) => (
              <option key={name} value={textOf(name)}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <Folders project={project} />
      <Setup />
      <Zip project={project} />
    </Screen>
  );
}

function Folders({ project }: { project: string | null }): JSX.Element {
  const loading = useQuery(refreshFolders, []);
  const link = useAction(
    async () => {
      const handle = await showDirectoryPicker({ id: "agents", mode: "readwrite" }).catch((error: Error) => {
        if (error.name !== "AbortError") throw error;
      });
      if (!handle) return;
      const before = await linkOf(handle);
      await notebook.linkFolder(handle, { project });
      await refreshFolders();
      toastUndo(`Linked “${handle.name}”.`, async () => {
        if (before)
          return notebook.linkFolder(handle, {
            project: before.project,
            tokens: before.tokens,
            acceptsInbox: before.acceptsInbox,
          });
        const made = await linkOf(handle);
        if (made) await notebook.unlinkFolder(made.id);
      });
    },
    { inline: true },
  );
  const obstacle = isSample
    ? "The sample notebook cannot link a folder. Leave the sample to link one."
    : !("showDirectoryPicker" in window) &&
      "This browser cannot link a folder; Chrome, Edge and other Chromium browsers on a computer can. Export a zip below instead.";

  return (
    <section class="stack" aria-labelledby="folders">
      <div class="stack tight">
        <h2 id="folders">Your folders</h2>
        <p class="muted">
          While the app is open, it keeps {CONTEXT_FILE} up to date in the folder, answers the agent's
          searches, and shows its replies under Reply.
        </p>
      </div>
      {loading.busy && linkedFolders.value.length === 0 && <Busy />}
      <Failure error={loading.error} retry={loading.retry} />
      {linkedFolders.value.map((folder) => (
        <FolderCard key={folder.id} folder={folder} />
      ))}
      <Failure error={link.error} />
      {link.busy && <Busy label="Linking…" />}
      {obstacle ? (
        <p class="notice">{obstacle}</p>
      ) : (
        <div class="row">
          <button
            type="button"
            class={linkedFolders.value.length === 0 ? "primary" : undefined}
            onClick={() => link.run()}
          >
            <Icon name="link" /> Link a folder
          </button>
          <span class="muted small">for {labelOf(project)}</span>
        </div>
      )}
    </section>
  );
}

async function linkOf(handle: FileSystemDirectoryHandle): Promise<FolderStatus | undefined> {
  for (const folder of linkedFolders.peek())
    if (await handle.isSameEntry(folder.handle as FileSystemDirectoryHandle)) return folder;
}

function Setup(): JSX.Element {
  const copy = useAction(async () => {
    await copyText(AGENT_LINES);
    toast("Copied. Paste the lines into AGENTS.md or CLAUDE.md.");
  });
  return (
    <section class="stack tight" aria-labelledby="setup">
      <h2 id="setup">Tell the agent</h2>
      <p class="muted">
        Put these lines into the linked folder's AGENTS.md or CLAUDE.md. To keep your memory out of the
        repository, add <code>CARRYOVER*.md</code> to its .gitignore.
      </p>
      <details>
        <summary>Show the lines</summary>
        <pre>{AGENT_LINES}</pre>
      </details>
      <button type="button" onClick={() => copy.run()}>
        <Icon name="copy" /> Copy the lines
      </button>
    </section>
  );
}

function Zip({ project }: { project: string | null }): JSX.Element {
  const job = useJob();
  const save = async (): Promise<void> => {
    const zip = await job.run((name) => notebook.projectZip({ project, job: name }));
    if (!zip) return;
    download(zip.blob, zip.name);
    toast(`Exported ${zip.name}.`);
  };
  return (
    <section class="stack tight" aria-labelledby="zip">
      <h2 id="zip">Export as Markdown</h2>
      <p class="muted">
        A short MEMORY.md that only lists topic files, for an agent's own memory folder. Replaced notes stand
        crossed out and dated; private and retracted ones are left out.
      </p>
      <div class="row">
        <button type="button" disabled={job.busy} onClick={save}>
          <Icon name="download" /> Export zip
        </button>
        <span class="muted small">of {labelOf(project)}</span>
      </div>
      <Progress job={job} label="Writing the zip" />
      <Failure error={job.error} retry={save} />
    </section>
  );
}

function labelOf(project: string | null): JSX.Element | string {
  return project === null ? "the notes without a project" : <bdi>“{project}”</bdi>;
}

/** The linked folders as the page knows them. The worker does the reading and writing. */
import { computed, signal } from "@preact/signals";
import type { FolderStatus } from "../../worker/agents/folders/folder.ts";
import { notebook, onNotebookEvent, onWorkerCrash } from "../notebook/bridge.ts";
import { navigate, route } from "../shell/router.ts";
import { toast, toastError } from "../ui/toast.ts";

export const linkedFolders = signal<FolderStatus[]>([]);

export const waitingReplies = computed(() =>
  linkedFolders.value.reduce((sum, { letters }) => sum + letters.length, 0),
);

export function startLinkedFolder(): void {
  // The screens that show folders report a failure; here the next event tries again.
  const refresh = (): void => void refreshFolders().catch(() => {});
  onNotebookEvent((event) => event.type === "status" && event.of === "folders" && refresh());
  onWorkerCrash((restarted) => restarted && refresh());
  addEventListener("focus", refresh);
  refresh();
}

export async function refreshFolders(): Promise<void> {
  const folders = await notebook.linkedFolders();
  const before = linkedFolders.peek();
  linkedFolders.value = folders;
  for (const folder of folders)
    tellOf(
      folder,
      before.find(({ id }) => id === folder.id),
    );
}

/** Call it inside a click: only then may the browser ask. */
export async function allowFolder({ handle, name }: FolderStatus): Promise<void> {
  if ((await (handle as FileSystemDirectoryHandle).requestPermission({ mode: "readwrite" })) !== "granted")
    throw new Error(
      `The browser did not allow “${name}”. Try again and allow editing, or link the folder anew.`,
    );
  await refreshFolders();
}

function tellOf(folder: FolderStatus, before?: FolderStatus): void {
  const { name, state, letters } = folder;
  const { path } = route.peek();
  if (state === "needs-permission" && before?.state !== state && path !== "/agents") {
    const run = (): void => void allowFolder(folder).catch(toastError);
    toast(`The folder “${name}” is not kept up to date until you allow it again.`, { label: "Allow", run });
  }
  if (letters.length > (before?.letters.length ?? 0) && path !== "/reply")
    toast(`A reply is waiting in “${name}”.`, { label: "Review", run: () => navigate("/reply") });
}

/** Files and folders dropped on any screen open the import's preview. */
import { signal } from "@preact/signals";
import { offerFiles } from "../files/offer.ts";
import { toast, toastError } from "../ui/toast.ts";
import { closeOverlay } from "./overlay.ts";

const MOST_FILES = 20_000;
/** A drag repeats its event several times a second, and may leave the window without any. */
const GONE_AFTER = 700;

export const isDraggingFiles = signal(false);

export function watchDrops(): void {
  let timer: number | undefined;
  const end = (): void => {
    isDraggingFiles.value = false;
  };
  addEventListener("dragover", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    isDraggingFiles.value = true;
    clearTimeout(timer);
    timer = setTimeout(end, GONE_AFTER);
  });
  addEventListener("drop", (event) => {
    end();
    if (!isOurs(event)) return;
    event.preventDefault();
    closeOverlay();
    filesOf(event.dataTransfer as DataTransfer).then(
      (files) => (files.length > 0 ? offerFiles(files) : toast("That folder holds no files.")),
      toastError,
    );
  });
}

function isOurs({ defaultPrevented, dataTransfer, target }: DragEvent): boolean {
  const isOnPicker = target instanceof HTMLInputElement && target.type === "file";
  return !defaultPrevented && !isOnPicker && dataTransfer?.types.includes("Files") === true;
}

/** A file inside a folder is named by its path, as "store/TREE/2". */
async function filesOf({ items }: DataTransfer): Promise<File[]> {
  // The items are gone after the first await.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry as FileSystemDirectoryEntry, files);
    else if (file) files.push(file);
  }
  return files;
}

async function collect(folder: FileSystemDirectoryEntry, files: File[]): Promise<void> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> => new Promise((done, fail) => reader.readEntries(done, fail));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries) {
      if (!entry.isDirectory) files.push(await fileOf(entry as FileSystemFileEntry));
      // Its name alone tells the import that this folder is a repository.
      else if (entry.name === ".git") files.push(new File([], entry.fullPath.slice(1)));
      else if (entry.name !== "node_modules") await collect(entry as FileSystemDirectoryEntry, files);
    }
    if (files.length > MOST_FILES)
      throw new Error("That folder holds more than 20,000 files. Drop the part that holds the notes.");
  }
}

async function fileOf(entry: FileSystemFileEntry): Promise<File> {
  const file = await new Promise<File>((done, fail) => entry.file(done, fail));
  return new File([file], entry.fullPath.slice(1), { type: file.type, lastModified: file.lastModified });
}

import { LINKS_KEY } from "../agents/folders/files.ts";
import { testNotebook } from "./notebook.ts";

/** A browser's store can keep a folder's handle, while Node cannot clone the stand-in for one. */
export function notebookForFolders() {
  const book = testNotebook();
  const { local } = book.store;
  const [{ get, set }, kept] = [local, new Map()];
  const copy = (all) => all?.map((stored) => ({ ...stored, settled: [...stored.settled] }));
  local.get = async (key) => (key === LINKS_KEY ? copy(kept.get(key)) : get(key));
  local.set = async (key, value) => (key === LINKS_KEY ? void kept.set(key, copy(value)) : set(key, value));
  return book;
}

/** A folder in memory that acts as the browser's does: a write replaces the file whole, a rename keeps it. */
export function testFolder({ canRename = true } = {}) {
  const files = new Map();
  const folder = {
    files,
    permission: "granted",
    /** Runs before each step that the app takes, as another program might. */
    meanwhile: () => {},
    text: (name) => files.get(name)?.text,
    all: () => [...files.values()].map(({ text }) => text).join("\n"),
    /** As `>>` does. The file stays open, so more can be written wherever it has moved to. */
    append(name, text) {
      const file = files.get(name) ?? { text: "" };
      files.set(name, file);
      file.text += text;
      return file;
    },
  };
  const step = (name = undefined) => {
    folder.meanwhile();
    if (folder.permission !== "granted") throw new DOMException("", "NotAllowedError");
    if (name && !files.has(name)) throw new DOMException("", "NotFoundError");
  };
  const fileHandle = (name) => ({
    async getFile() {
      step(name);
      return new Blob([files.get(name).text]);
    },
    async createWritable() {
      step(name);
      let text = "";
      return {
        write: async (more) => {
          text += more;
        },
        close: async () => {
          step();
          files.set(name, { text });
        },
      };
    },
    async move(_folder, to) {
      step(name);
      if (!canRename) throw new DOMException("", "NotSupportedError");
      files.set(to, files.get(name)).delete(name);
    },
  });
  const handle = {
    kind: "directory",
    name: "work",
    queryPermission: async () => folder.permission,
    isSameEntry: async (other) => other === handle,
    async *keys() {
      step();
      yield* [...files.keys()];
    },
    async getFileHandle(name, { create = false } = {}) {
      step(create ? undefined : name);
      if (create) folder.append(name, "");
      return fileHandle(name);
    },
    async removeEntry(name) {
      step(name);
      files.delete(name);
    },
  };
  return Object.assign(folder, { handle });
}

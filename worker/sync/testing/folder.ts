/** Folders in memory, by name, for the platform's `folder` port. `before` may wait or throw. */
export function memoryFolders() {
  const folders = new Map();
  return (name) => {
    if (!folders.has(name)) folders.set(name, memoryFolder(name));
    return folders.get(name);
  };
}

function memoryFolder(name) {
  const files = new Map();
  const request =
    (work) =>
    async (...args) => {
      await folder.before();
      return work(...args);
    };
  const folder = {
    name,
    files,
    before: () => {},
    list: request(() => [...files].map(([name, bytes]) => ({ name, size: bytes.length }))),
    read: request((name) => (files.has(name) ? new Blob([files.get(name)]) : null)),
    write: request((name, bytes) => void files.set(name, bytes)),
    remove: request((name) => void files.delete(name)),
    text: () => [...files.values()].map((bytes) => new TextDecoder().decode(bytes)).join(""),
  };
  return folder;
}

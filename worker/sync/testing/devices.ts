import { testNotebook } from "../../testing/notebook.ts";
import { Keyring } from "../encryption/keyring.ts";
import { syncRound } from "../engine/engine.ts";
import { RemoteMemory } from "../engine/memory.ts";

/** scrypt at its real cost would take a second for each key. */
const TEST_WORK_FACTOR = 2;

/** A remote in memory that records its requests. `before` may throw, or act as another device would. */
export function memoryRemote() {
  const files = new Map();
  const hints = new WeakMap();
  let stored = 0;
  const hintOf = (bytes) => hints.get(bytes) ?? hints.set(bytes, String(++stored)).get(bytes);
  const request =
    (operation, work) =>
    async (...args) => {
      remote.requests.push(operation);
      await remote.before(operation, ...args);
      return work(...args);
    };
  const remote = {
    files,
    requests: [],
    before: (_operation, _name, _bytes) => {},
    list: request("list", () =>
      [...files].map(([name, bytes]) => ({ name, size: bytes.length, hint: hintOf(bytes) })),
    ),
    get: request("get", (name) => files.get(name) ?? null),
    put: request("put", (name, bytes) => void files.set(name, bytes)),
    delete: request("delete", (name) => void files.delete(name)),
    text: () => [...files.values()].map((bytes) => new TextDecoder().decode(bytes)).join(""),
  };
  return remote;
}

export function testKeyring(passphrase, Kind = Keyring) {
  return new Kind(passphrase, {}, TEST_WORK_FACTOR);
}

/** A whole notebook, with the real engine on any remote. */
export function testDevice({ keyringKind = Keyring, ...options } = {}) {
  const notebook = testNotebook(options);
  const keyrings = new Map();
  const connection = async (remote, passphrase = undefined) => {
    if (passphrase && !keyrings.has(passphrase))
      keyrings.set(passphrase, testKeyring(passphrase, keyringKind));
    await notebook.opened();
    const memory = await RemoteMemory.load(notebook.store.local, "remote");
    return { ledger: notebook.ledger, remote, memory, keyring: keyrings.get(passphrase) };
  };
  return {
    ...notebook,
    connection,
    round: async (remote, passphrase = undefined) => syncRound(await connection(remote, passphrase)),
    texts: async () => (await notebook.notes({ includePrivate: true })).notes.map(({ text }) => text).sort(),
  };
}

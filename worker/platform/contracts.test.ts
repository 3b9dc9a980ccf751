import fs from "node:fs";
import { describe, test } from "vitest";
import { memoryPlatform } from "./memory/platform.ts";
import { MemoryStore } from "./memory/store.ts";
import { nodeFolder } from "./node/folder.ts";
import { nodePlatform } from "./node/platform.ts";
import { FOLDER_CONTRACT, LOCK_CONTRACT, STORE_CONTRACT } from "./testing/contracts.ts";
import { failDiskAt, temporaryFolder, textUnder } from "./testing/home.ts";

const holds = (name, contract, newRig) =>
  describe(name, () => test.each(Object.keys(contract))("%s", (check) => contract[check](newRig)));

holds("the store in memory", STORE_CONTRACT, () => {
  const { memory } = new MemoryStore();
  return {
    open: () => new MemoryStore(memory),
    everything: () => JSON.stringify([memory.rows, [...memory.cache]]),
  };
});

holds("the home folder", STORE_CONTRACT, () => {
  const home = temporaryFolder();
  return {
    open: () => nodePlatform(home).store,
    everything: () => textUnder(home),
    failAt: (step, fault) =>
      fault === "full" ? failDiskAt(step, "ENOSPC", ["mkdirSync", "writeFileSync"]) : failDiskAt(step, "EIO"),
  };
});

holds("a folder in Node", FOLDER_CONTRACT, () => {
  const handle = temporaryFolder();
  return { handle, open: () => nodeFolder(handle), destroy: () => fs.rmdirSync(handle) };
});

holds("the lock in memory", LOCK_CONTRACT, () => {
  const { lock } = memoryPlatform();
  return { open: () => lock };
});

holds("the lock in Node", LOCK_CONTRACT, () => {
  const home = temporaryFolder();
  return { open: () => nodePlatform(home).lock };
});

import fs from "node:fs";
import { join, resolve } from "node:path";
import { inTurns } from "../../jobs/turns.ts";
import type { Folder, ModelFolder, Platform } from "../ports.ts";
import { sha256, systemClock, systemRandom } from "../standard.ts";
import { makePrivateFolder } from "./disk.ts";
import { nodeFolder } from "./folder.ts";
import { HomeStore } from "./home/store.ts";
import { folderLock } from "./lock.ts";

/** In milliseconds. Looking works on every kind of disk, and uses up none of the system's watchers. */
const LOOK_EVERY = 300;

export interface NodePlatform extends Platform {
  store: HomeStore;
}

/** The notebook in a home folder, which is made on the first write. `warn` hears of each file that is left out. */
export function nodePlatform(folder: string, warn: (message: string) => void = console.warn): NodePlatform {
  const home = resolve(folder);
  return {
    store: new HomeStore(home, warn),
    clock: systemClock,
    random: systemRandom,
    peers: {
      // The new segment is the news.
      tell() {},
      listen(listener) {
        const [log, hear] = [join(home, "log"), (): void => listener("changed")];
        fs.watchFile(log, { interval: LOOK_EVERY, persistent: false }, hear);
        return () => fs.unwatchFile(log, hear);
      },
    },
    network: {
      isOnline: () => true,
      fetch: async (input, init) => (await import("./network.ts")).proxiedFetch(input, init),
      proxy: ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"].find((name) => process.env[name]),
    },
    lock: inTurns(folderLock(home)),
    folder: nodeFolder,
    sha256,
    patterns: async () => (await import("./patterns.ts")).nodePatterns,
    modelFolder: modelFolder(join(home, "model")),
    startEmbedder: async (files) => (await import("./embedder.ts")).startEmbedder(files),
    checkouts: async () => (await import("./checkouts.ts")).nodeCheckouts(home),
    build: import.meta.url,
    isSample: false,
  };
}

/** Made on the first write. */
function modelFolder(path: string): ModelFolder {
  const folder = nodeFolder(path) as Folder;
  return {
    ...folder,
    list: async () => (fs.existsSync(path) ? folder.list() : []),
    read: async (name) => (fs.existsSync(path) ? folder.read(name) : null),
    async write(name, content) {
      makePrivateFolder(path);
      await folder.write(name, content);
    },
  };
}

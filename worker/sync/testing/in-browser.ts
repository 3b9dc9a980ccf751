/** Bundled into a page by the browser tests. */
import { browserFolder } from "../../platform/browser/folder.ts";
import { systemClock } from "../../platform/standard.ts";
import { openRemote } from "../connection.ts";
import { settingsOf } from "../settings.ts";
import { CONFORMANCE } from "./conformance.ts";

const PORTS = {
  folder: browserFolder,
  clock: systemClock,
  network: { isOnline: () => true, origin: location.origin },
};

export function check(name, settings) {
  const own = crypto.randomUUID();
  return CONFORMANCE[name](async (...path) => {
    if (settings.type !== "folder") {
      const url = settings.url + [own, ...path].map(encodeURIComponent).join("/");
      return openRemote(settingsOf({ ...settings, url }), PORTS);
    }
    let handle = await navigator.storage.getDirectory();
    for (const part of [own, ...path]) handle = await handle.getDirectoryHandle(part, { create: true });
    return openRemote({ type: "folder", handle }, PORTS);
  });
}

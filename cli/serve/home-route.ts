/** The route by which a paired page reads the home folder's segments, and hands in the lines that it lacks. */
import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, RequestListener } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { hashInName, isEncryptedName } from "../../worker/log/format/segment-names.ts";
import type { Notebook } from "../../worker/notebook.ts";
import { nodeFolder } from "../../worker/platform/node/folder.ts";
import type { Folder } from "../../worker/platform/ports.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { HOME_ROUTE } from "../../worker/sync/home/route.ts";
import { respond } from "./http.ts";

/** A segment is under 1 MB, unless it is one line of the greatest length. */
const MOST_BYTES = 4 * 2 ** 20;

interface Served {
  home: string;
  notebook: Notebook;
  /** The address in the pairing link. No other may use the route. */
  url: string;
  token: string;
}

type Reply = [status: number, body: string | Uint8Array];

export function homeRoute({ home, notebook, url, token }: Served): RequestListener {
  const log = nodeFolder(join(home, "log")) as Folder;
  const segments = async (): ReturnType<Folder["list"]> => {
    // The folder is made with the first note.
    const files = await log
      .list()
      .catch((error) => (error.name === "NotFoundError" ? [] : Promise.reject(error)));
    return files.filter(({ name }) => hashInName(name) && !isEncryptedName(name));
  };

  const reply = async (request: IncomingMessage): Promise<Reply> => {
    if (!isFromOwnPage(request, new URL(url))) return [403, "This is only for the app at its own address."];
    if (!isSame(request.headers.authorization ?? "", `Bearer ${token}`))
      return [401, "Open the pairing link that carryover printed."];
    const asked = `${request.method} ${request.url?.slice(HOME_ROUTE.length)}`;
    if (asked === "GET place") return [200, JSON.stringify(home)];
    if (asked === "GET given") return [200, JSON.stringify(await notebook.givenHere())];
    if (asked === "GET segments") return [200, JSON.stringify(await segments())];
    if (asked === "POST segments") {
      if (!(Number(request.headers["content-length"]) <= MOST_BYTES))
        return [413, "Send at most 4 MB at a time."];
      await notebook.takeSegment(await buffer(request));
      return [200, ""];
    }
    // Only a listed name is read, so none leads out of the folder.
    const listed = (await segments()).find(
      ({ name }) => asked === `GET segments/${encodeURIComponent(name)}`,
    );
    const file = listed && (await log.read(listed.name));
    return file ? [200, new Uint8Array(await file.arrayBuffer())] : [404, "Not found."];
  };

  return async (request, response) => {
    const [status, body] = await reply(request).catch(
      (error): Reply => [isRefusal(error, "InvalidInput") ? 400 : 500, (error as Error).message],
    );
    // Erased text must not stay in the browser's cache.
    respond(response, status, body, { "Cache-Control": "no-store" });
  };
}

/** Another site may point its own name at this address, so the name counts. A page's own GET names no origin. */
function isFromOwnPage({ headers }: IncomingMessage, own: URL): boolean {
  return headers.host === own.host && (headers.origin ?? own.origin) === own.origin;
}

function isSame(given: string, secret: string): boolean {
  const hashOf = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(hashOf(given), hashOf(secret));
}

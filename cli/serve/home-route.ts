/** The route by which a paired page reads the home folder's segments, and hands in the lines that it lacks. */
import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, RequestListener } from "node:http";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { hashInName, isEncryptedName } from "../../worker/log/format/segment-names.ts";
import { nodeFolder } from "../../worker/platform/node/folder.ts";
import type { Folder } from "../../worker/platform/ports.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { chosenModel, fileOf, type Part } from "../../worker/search/meaning/chosen-model.ts";
import { HOME_ROUTE } from "../../worker/sync/home/route.ts";
import type { Invocation } from "../invocation.ts";
import { keepServing, proofOf, tokenOf } from "./addresses.ts";
import { respond } from "./http.ts";
import { QUESTIONS } from "./questions.ts";

/** A segment is under 1 MB, unless it is one line of the greatest length. */
const MOST_BYTES = 4 * 2 ** 20;

type Reply = [status: number, body: string | Uint8Array];

/** `url` is the address in the pairing link. No other may use the route. */
export function homeRoute(invocation: Invocation, url: string): RequestListener {
  const log = nodeFolder(join(invocation.home, "log")) as Folder;
  let isKept = false;
  const segments = async (): ReturnType<Folder["list"]> => {
    await (await invocation.notebook()).catchUp();
    // A damaged home would pass on notes without the marks that hide them. Seeing none, the page sends all it has.
    if ((await invocation.platform()).store.losses.list().length > 0) return [];
    // The folder is made with the first note.
    const files = await log
      .list()
      .catch((error) => (error.name === "NotFoundError" ? [] : Promise.reject(error)));
    return files.filter(({ name }) => hashInName(name) && !isEncryptedName(name));
  };

  const reply = async (request: IncomingMessage): Promise<Reply> => {
    if (!isFromOwnPage(request, new URL(url))) return [403, "This is only for the app at its own address."];
    const [, name, item] = /^([^/]*)\/?(.*)$/s.exec(request.url?.slice(HOME_ROUTE.length) ?? "") as string[];
    const [asked, token] = [`${request.method} ${name}`, await tokenOf(invocation)];
    if (asked === "GET proof") return [200, token ? proofOf(token, url, item) : ""];
    if (!token || !isSame(request.headers.authorization ?? "", `Bearer ${token}`))
      return [401, "Open the pairing link that carryover printed."];
    if (request.method === "POST" && !(Number(request.headers["content-length"]) <= MOST_BYTES))
      return [413, "Send at most 4 MB at a time."];
    if (asked === "GET segments" && !item) {
      // Only a page that has paired asks this.
      if (!isKept) await keepServing(invocation, [url]).catch(() => {});
      isKept = true;
      return [200, JSON.stringify(await segments())];
    }
    if (asked === "POST segments") {
      await (await invocation.notebook()).takeSegment(await buffer(request));
      return [200, ""];
    }
    if (!item && Object.hasOwn(QUESTIONS, name)) {
      const input = request.method === "POST" ? await json(request) : undefined;
      return [200, JSON.stringify((await QUESTIONS[name](invocation, input as never)) ?? null)];
    }
    // Only a listed name is read, so none leads out of its folder.
    const isSegment =
      asked === "GET segments" && (await segments()).some((each) => encodeURIComponent(each.name) === item);
    const file = isSegment
      ? await log.read(decodeURIComponent(item))
      : asked === "GET model" && (await modelFile(invocation, item));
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

async function modelFile(invocation: Invocation, part: string): Promise<Blob | null> {
  const platform = await invocation.platform();
  const model = await chosenModel(platform);
  const isListed = model && Object.hasOwn(model.hashes, part);
  return isListed ? platform.modelFolder.read(fileOf(model.id, part as Part)) : null;
}

/** Another site may point its own name at this address, so the name counts. A page's own GET names no origin. */
function isFromOwnPage({ headers }: IncomingMessage, own: URL): boolean {
  return headers.host === own.host && (headers.origin ?? own.origin) === own.origin;
}

function isSame(given: string, secret: string): boolean {
  const hashOf = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(hashOf(given), hashOf(secret));
}

import type { SettingsOf } from "../settings.ts";
import {
  decodePath,
  elementsAt,
  type HttpOptions,
  type HttpResponse,
  httpClient,
  parseXml,
  statusFault,
  textAt,
} from "./http.ts";
import { type Fault, fault, type Remote, type RemoteFile } from "./remote.ts";

const encoder = new TextEncoder();
const PROPFIND = encoder.encode(
  '<?xml version="1.0" encoding="utf-8"?><propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/><getetag/><getlastmodified/></prop></propfind>',
);
/** In milliseconds, before each further try of a request that met another device's. */
const PAUSES = [50, 200, 800];
/** A server locks a file while it writes or deletes it, and may trip over one that has just gone. */
const CLASHES = [423, 500];

/** `url` ends in a slash. */
export function webdavRemote(
  { url, username = "", password = "" }: SettingsOf<"webdav">,
  options: HttpOptions,
): Remote {
  const folder = new URL(url);
  const send = httpClient(options);
  const login: Record<string, string> =
    username || password
      ? { Authorization: `Basic ${btoa(String.fromCharCode(...encoder.encode(`${username}:${password}`)))}` }
      : {};
  const ask = async (
    method: string,
    target: string,
    body?: Uint8Array,
    headers = {},
    pauses = PAUSES,
  ): Promise<HttpResponse> => {
    const request = { method, url: target, body, headers: { ...login, ...headers } };
    for (const pause of pauses) {
      const response = await send(request);
      if (!isClash(method, response)) return response;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return send(request);
  };
  const urlOf = (name: string): string => url + encodeURIComponent(name);
  const lacksParent = ({ status }: HttpResponse): boolean => status === 404 || status === 409;

  const makeFolder = async (target: URL): Promise<void> => {
    if (target.pathname === "/" || !lacksParent(await ask("MKCOL", target.href))) return;
    await makeFolder(new URL("..", target));
    await ask("MKCOL", target.href);
  };

  return {
    async list() {
      const files: RemoteFile[] = [];
      const pages = new Set([url]);
      for (const page of pages) {
        const response = await ask("PROPFIND", page, PROPFIND, {
          Depth: "1",
          "Content-Type": "application/xml",
        });
        if (response.status === 404 && page === url) return [];
        if (!response.ok) throw refused(response, folder);
        files.push(...filesIn(response, folder));
        const next = nextPage(response, folder);
        if (next) pages.add(next);
      }
      return files;
    },
    async get(name) {
      const response = await ask("GET", urlOf(name));
      if (response.status === 404) return null;
      if (!response.ok) throw refused(response, folder);
      return response.bytes;
    },
    async put(name, bytes) {
      const put = (pauses?: number[]): Promise<HttpResponse> =>
        ask("PUT", urlOf(name), bytes, { "Content-Type": "application/octet-stream" }, pauses);
      let response = await put([]);
      // nginx answers 500 where the folder is missing.
      const mayLackFolder = lacksParent(response) || response.status === 500;
      if (mayLackFolder) await makeFolder(folder);
      if (mayLackFolder || isClash("PUT", response)) response = await put();
      if (!response.ok) throw refused(response, folder, "write");
    },
    async delete(name) {
      const response = await ask("DELETE", urlOf(name));
      if (!response.ok && response.status !== 404) throw refused(response, folder, "write");
    },
  };
}

/** When a file goes meanwhile, rclone answers its DELETE with 405, and ends a listing with an error's text. */
function isClash(method: string, { status, bytes }: HttpResponse): boolean {
  if (status === 207) return !new TextDecoder().decode(bytes.subarray(-64)).trimEnd().endsWith(">");
  return CLASHES.includes(status) || (method === "DELETE" && status === 405);
}

/** Jianguoyun lists 750 entries at a time. The login goes to no other server. */
function nextPage({ headers }: HttpResponse, folder: URL): string | undefined {
  const address = /<([^>]+)>\s*;\s*rel="?next\b/.exec(headers.get("Link") ?? "")?.[1];
  if (address === undefined) return undefined;
  const { pathname, search } = new URL(address, folder);
  return folder.origin + pathname + search;
}

function filesIn({ bytes }: HttpResponse, folder: URL): RemoteFile[] {
  // The folder lists itself, so even an empty one has a response.
  const responses = elementsAt(parseXml(bytes), "multistatus", "response");
  const own = decodePath(folder.pathname);
  const files: RemoteFile[] = [];
  for (const response of responses) {
    const path = textAt(response, "href").replace(/^https?:\/\/[^/]+/, "");
    const isFolder = elementsAt(response, "propstat", "prop", "resourcetype", "collection").length > 0;
    if (isFolder || path.endsWith("/")) continue;
    if (`${decodePath(path)}/` === own) throw notAFolder(folder);
    const property = (name: string): string => textAt(response, "propstat", "prop", name);
    const size = property("getcontentlength");
    files.push({
      name: decodePath(path.slice(path.lastIndexOf("/") + 1)),
      size: size ? Number(size) : undefined,
      hint: property("getetag") || property("getlastmodified"),
    });
  }
  if (responses.length === 0) throw notAFolder(folder);
  return files;
}

function refused({ status }: HttpResponse, folder: URL, action: "read" | "write" = "read"): Fault {
  if (status === 401)
    return fault(
      "password",
      `${folder.host} refused the user name or password. Check both, and enter them again.`,
    );
  if (status === 403 || (action === "write" && [404, 405, 409].includes(status))) {
    return fault(
      "permission",
      `${folder.host} does not let this account ${action} in that folder. Check the address, the password and the account's rights.`,
    );
  }
  return [400, 405, 501].includes(status) ? notAFolder(folder) : statusFault(status, folder);
}

function notAFolder({ href }: URL): Fault {
  return fault(
    "not-a-folder",
    `${href} is not a Carryover folder: it does not answer as a WebDAV folder does. Enter the WebDAV address that your provider gives, not that of its web page.`,
  );
}

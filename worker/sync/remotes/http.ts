/** Requests for WebDAV and S3. A browser says only "Failed to fetch", so the cause is worked out here. */
import { XMLParser } from "fast-xml-parser";
import ky, { HTTPError, type RetryOptions, TimeoutError } from "ky";
import type { Platform } from "../../platform/ports.ts";
import { type Fault, fault } from "./remote.ts";

/** How long a server may stay silent, in milliseconds. After wrong passwords, Nextcloud delays a login by 25 seconds. */
const PATIENCE = 45_000;
/** An upload shows no progress, so it gets the time that this slow a line would take. */
const UPLOAD_BYTES_PER_MILLISECOND = 10;
/** In seconds. A server that asks for a longer pause ends the round. */
const LONGEST_PAUSE = 60;
const RETRY: RetryOptions = {
  limit: 4,
  methods: ["get", "put", "delete", "propfind", "mkcol"],
  statusCodes: [429, 503],
  maxRetryAfter: LONGEST_PAUSE * 1000,
  delay: (attempt) => 25 * 2 ** attempt,
  shouldRetry: ({ error }) =>
    error instanceof HTTPError && !(Number(error.response.headers.get("retry-after")) > LONGEST_PAUSE)
      ? undefined
      : false,
};

export interface HttpOptions extends Pick<Platform, "network" | "clock"> {
  signal?: AbortSignal;
  patience?: number;
}

export interface HttpRequest {
  method: string;
  url: string;
  headers?: HeadersInit;
  body?: Uint8Array;
}

export interface HttpResponse {
  status: number;
  ok: boolean;
  headers: Headers;
  bytes: Uint8Array;
}

export function httpClient({
  network,
  signal,
  patience = PATIENCE,
}: HttpOptions): (request: HttpRequest) => Promise<HttpResponse> {
  let answeredBefore = false;
  const send = async (request: HttpRequest, isRetry = false): Promise<HttpResponse> => {
    const { method, url, headers, body } = request;
    const { host } = new URL(url);
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    let timer: ReturnType<typeof setTimeout> | undefined;
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    let response: Response;
    const chunks: BlobPart[] = [];
    try {
      response = await ky(url, {
        fetch: network.fetch,
        retry: RETRY,
        timeout: patience + (body?.length ?? 0) / UPLOAD_BYTES_PER_MILLISECOND,
        method,
        headers,
        body: body as BodyInit | undefined,
        signal: controller.signal,
        // Chromium would serve a deleted file from its cache, and keep erased text there.
        cache: "no-store",
        credentials: "omit",
        // Notes go to the address that the person gave, and nowhere else.
        redirect: "manual",
        referrerPolicy: "no-referrer",
      }).catch((error) => (error instanceof HTTPError ? error.response : Promise.reject(error)));
      timer = setTimeout(abort, patience);
      const reader = response.body?.getReader();
      for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        chunks.push(chunk.value);
        clearTimeout(timer);
        timer = setTimeout(abort, patience);
      }
    } catch (error) {
      if (controller.signal.aborted || error instanceof TimeoutError)
        throw fault(
          "unreachable",
          `${host} did not answer in time. Check the connection and the server, then try again.`,
        );
      // rclone breaks off a file that was cut short behind its back, and then knows its true size.
      if (method === "GET" && answeredBefore && !isRetry) return send(request, true);
      if (!network.origin) throw notReached(host, error as Error, answeredBefore, network.proxy);
      throw await whyNoAnswer(network, request, answeredBefore, patience);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    answeredBefore = true;
    const { status, ok } = response;
    return {
      status,
      ok,
      headers: response.headers,
      bytes: new Uint8Array(await new Blob(chunks).arrayBuffer()),
    };
  };
  return send;
}

/** Outside a browser the system names the cause. */
function notReached(
  host: string,
  { cause, message: own }: Error,
  answeredBefore: boolean,
  proxy?: string,
): Fault {
  const { code, message } = (cause ?? {}) as { code?: string; message?: string };
  const what = answeredBefore ? `The connection to ${host} broke off` : `${host} cannot be reached`;
  return fault(
    "unreachable",
    `${what} (${code || message || own}). Check the address, the server and ${proxy ? `the proxy in ${proxy} (as http://USER:PASSWORD@HOST:PORT), which NO_PROXY passes by` : "the connection"}.`,
  );
}

async function whyNoAnswer(
  network: Platform["network"],
  { url, method }: HttpRequest,
  answeredBefore: boolean,
  patience: number,
): Promise<Fault> {
  const { host, hostname, origin, protocol } = new URL(url);
  if (!network.isOnline())
    return fault(
      "offline",
      "This device is offline. Your notes are kept here; sync again once it is online.",
    );
  const app = network.origin as string;
  if (answeredBefore) {
    return fault(
      "unreachable",
      `The connection to ${host} broke off, or the browser hid an error. Try again; if it always does, look at the server's log, and check that its CORS settings allow ${method}.`,
    );
  }
  if (app.startsWith("https:") && protocol === "http:" && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname))
    return fault(
      "unreachable",
      `The browser did not let this https page reach http://${host}. Use the server's https address. Chrome 142 and later can reach a private address or a .local name, once you allow this site local network access.`,
    );
  try {
    // Exempt from CORS, so it fails only if nothing is there. It must follow redirects, and so carries no secret.
    await fetch(origin, {
      method: "HEAD",
      mode: "no-cors",
      cache: "no-store",
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(patience / 4),
    });
  } catch {
    return fault(
      "unreachable",
      `${host} cannot be reached: it is down, the address is wrong, or this device is offline. Check the address and the connection; on a local network, also that the browser lets this site reach it.`,
    );
  }
  return fault(
    "cors",
    `${host} did not let this app in, and the browser hides why. The password may be wrong (for S3: the key, its secret or the region). The server may be down behind its proxy. Or it may not allow this app (CORS). Allow the origin ${app} in its settings, also for errors.`,
  );
}

/** For the statuses that mean the same on every server. */
export function statusFault(status: number, url: URL): Fault {
  // A browser hides a redirect behind the status 0.
  if (status < 400)
    return fault(
      "not-a-folder",
      `${url.host} redirects to another address, so this is not a Carryover folder. Enter the folder's final address.`,
    );
  if (status === 429) return fault("server", `${url.host} asks for a pause (error 429). Try again later.`);
  if (status === 507) return fault("full", `${url.host} is full. Free some space there, then try again.`);
  if (status === 413)
    return fault(
      "too-large",
      `${url.host} takes no file of this size. Let the server and its proxy take uploads of 1 MB (in nginx, client_max_body_size).`,
    );
  return fault(
    "server",
    `${url.host} answered with error ${status}. Try again later, or look at the server's log.`,
  );
}

export interface XmlNode {
  [element: string]: (XmlNode | string)[] | undefined;
}

const parser = new XMLParser({
  removeNSPrefix: true,
  parseTagValue: false,
  htmlEntities: true,
  isArray: () => true,
});

/** Empty for what is not XML. */
export function parseXml(bytes: Uint8Array): XmlNode {
  try {
    return parser.parse(new TextDecoder().decode(bytes), true);
  } catch {
    return {};
  }
}

/** The elements at the end of a path of names. */
export function elementsAt(node: XmlNode | string, ...path: string[]): (XmlNode | string)[] {
  let found = [node];
  for (const name of path)
    found = found.flatMap((parent) => (typeof parent === "string" ? [] : (parent[name] ?? [])));
  return found;
}

export function textAt(node: XmlNode | string, ...path: string[]): string {
  return (
    elementsAt(node, ...path).find((found): found is string => typeof found === "string" && found !== "") ??
    ""
  );
}

/** A stray percent sign stands for itself. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

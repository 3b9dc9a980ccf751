import { AwsV4Signer } from "aws4fetch";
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
  type XmlNode,
} from "./http.ts";
import { type Fault, fault, type Remote, type RemoteFile } from "./remote.ts";

const MAY_NAME_BUCKET = /\.s3[.-]/;
/** By an error's code, or by its message where that says more: Garage gives general codes. */
const WRONG_CLOCK = /RequestTimeTooSkewed|RequestExpired|Date is too old/;
const WRONG_KEY = /InvalidAccessKeyId|SignatureDoesNotMatch|Unauthorized|No such key:|Invalid signature/;

/** `url` is `https://host/bucket/folder/` or `https://bucket.s3.region.host/folder/`. */
export function s3Remote(settings: SettingsOf<"s3">, options: HttpOptions): Remote {
  const folder = new URL(settings.url);
  const path = folder.pathname.split("/").slice(1, -1).map(decodePath);
  const isAmbiguous = MAY_NAME_BUCKET.test(folder.hostname);
  /** How many parts of the path name the bucket. Only a listing depends on it. */
  let inPath = isAmbiguous ? 0 : 1;
  const send = httpClient(options);
  const cache = new Map<string, ArrayBuffer>();
  let clockError = 0;

  const sendSigned = async (method: string, target: string, body?: Uint8Array): Promise<HttpResponse> => {
    const datetime = new Date(options.clock.now() + clockError).toISOString().replace(/[:-]|\.\d+/g, "");
    const signer = new AwsV4Signer({ ...settings, service: "s3", method, url: target, datetime, cache });
    return send({ method, url: target, body, headers: (await signer.sign()).headers });
  };
  /** Signatures carry the time, so a device with a wrong clock borrows the server's. */
  const ask = async (method: string, target: string, body?: Uint8Array): Promise<HttpResponse> => {
    const response = await sendSigned(method, target, body);
    if (response.ok || !WRONG_CLOCK.test(errorOf(response))) return response;
    const serverTime = Date.parse(errorField(response, "ServerTime") || (response.headers.get("Date") ?? ""));
    if (Number.isNaN(serverTime)) return response;
    clockError = serverTime - options.clock.now();
    return sendSigned(method, target, body);
  };
  const addressOf = (parts: string[]): string => `${folder.origin}/${parts.map(encode).join("/")}`;
  const urlOf = (name: string): string => addressOf([...path, name]);

  const listWith = async (bucketParts: number): Promise<RemoteFile[]> => {
    const bucket = addressOf(path.slice(0, bucketParts));
    const prefix = [...path.slice(bucketParts), ""].join("/");
    const files: RemoteFile[] = [];
    let token = "";
    do {
      const next = token && `&continuation-token=${encode(token)}`;
      const response = await ask(
        "GET",
        `${bucket}?list-type=2&delimiter=%2F&prefix=${encode(prefix)}${next}`,
      );
      if (!response.ok) throw refused(response, folder);
      const [page] = elementsAt(parseXml(response.bytes), "ListBucketResult");
      const isOther = (page: XmlNode | string): boolean =>
        isAmbiguous && bucketParts > 0 && textAt(page, "Name") !== path[0];
      if (page === undefined || isOther(page)) throw notABucket(folder);
      for (const object of elementsAt(page, "Contents")) {
        const name = textAt(object, "Key").slice(prefix.length);
        if (name) files.push({ name, size: Number(textAt(object, "Size")), hint: textAt(object, "ETag") });
      }
      token = textAt(page, "IsTruncated") === "true" ? textAt(page, "NextContinuationToken") : "";
    } while (token);
    inPath = bucketParts;
    return files;
  };

  return {
    // `store.s3.example.org` may be a bucket's host or the server's own. Only the server can tell.
    list: () =>
      listWith(inPath).catch((error: Fault) => {
        if (inPath > 0 || path.length === 0 || ["offline", "unreachable"].includes(error.cause)) throw error;
        return listWith(1).catch((second: Fault) =>
          Promise.reject(error.cause === "not-a-folder" ? second : error),
        );
      }),
    async get(name) {
      const response = await ask("GET", urlOf(name));
      if (response.status === 404) return null;
      if (!response.ok) throw refused(response, folder);
      return response.bytes;
    },
    async put(name, bytes) {
      const response = await ask("PUT", urlOf(name), bytes);
      if (!response.ok) throw refused(response, folder);
    },
    async delete(name) {
      const response = await ask("DELETE", urlOf(name));
      if (!response.ok && response.status !== 404) throw refused(response, folder);
    },
  };
}

/** As signatures spell it: stricter than encodeURIComponent. */
function encode(part: string): string {
  return encodeURIComponent(part).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function errorField({ bytes }: HttpResponse, name: string): string {
  return textAt(parseXml(bytes), "Error", name);
}

function errorOf(response: HttpResponse): string {
  return `${errorField(response, "Code")} ${errorField(response, "Message")}`;
}

function refused(response: HttpResponse, folder: URL): Fault {
  const { host } = folder;
  const code = errorField(response, "Code");
  const named = errorField(response, "Region") || (response.headers.get("x-amz-bucket-region") ?? "");
  if (WRONG_CLOCK.test(errorOf(response)))
    return fault(
      "clock",
      `${host} refuses requests because this device's clock is wrong. Set the date and time.`,
    );
  if (/ExpiredToken|InvalidToken/.test(code))
    return fault("password", `${host} refused the temporary key, which may have expired. Get a new one.`);
  if (WRONG_KEY.test(errorOf(response)) || response.status === 401)
    return fault(
      "password",
      `${host} refused the access key or its secret (the password). Check both, and enter them again.`,
    );
  if (
    ["AuthorizationHeaderMalformed", "PermanentRedirect"].includes(code) ||
    (response.status === 301 && named)
  ) {
    const region = /^[\w-]+$/.exec(named)?.[0];
    return fault(
      "region",
      `${host} expects another region. Enter ${region ? `“${region}”` : "the one that your provider shows for this bucket"} as the region.`,
    );
  }
  if (/Quota|StorageFull|CapExceeded/i.test(code)) return statusFault(507, folder);
  if (response.status === 403)
    return fault(
      "permission",
      `${host} denied access. Give this key the right to list, read, write and delete in the bucket.`,
    );
  return [400, 404, 405].includes(response.status)
    ? notABucket(folder)
    : statusFault(response.status, folder);
}

function notABucket({ href }: URL): Fault {
  return fault(
    "not-a-folder",
    `${href} is not a Carryover folder: no S3 bucket answers there. Make the bucket first, and enter its address as https://host/bucket/folder.`,
  );
}

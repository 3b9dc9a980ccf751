import { AwsV4Signer } from "aws4fetch";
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

const BUCKET_IN_HOST = /\.s3[.-]/;
const CLOCK_CODES = ["RequestTimeTooSkewed", "RequestExpired"];
const KEY_CODES = ["InvalidAccessKeyId", "SignatureDoesNotMatch", "Unauthorized"];

/** `url` is `https://host/bucket/folder/` or `https://bucket.s3.region.host/folder/`. */
export function s3Remote(
  { url, ...keys }: { url: string; accessKeyId: string; secretAccessKey: string; region?: string },
  options: HttpOptions,
): Remote {
  const folder = new URL(url);
  const path = folder.pathname.split("/").slice(1, -1).map(decodePath);
  const bucketPath = BUCKET_IN_HOST.test(folder.hostname) ? "" : `/${encode(path.shift() ?? "")}`;
  const bucket = folder.origin + bucketPath;
  const prefix = path.map((part) => `${part}/`).join("");
  const send = httpClient(options);
  const cache = new Map<string, ArrayBuffer>();
  let clockError = 0;

  const sendSigned = async (method: string, target: string, body?: Uint8Array): Promise<HttpResponse> => {
    const datetime = new Date(options.clock.now() + clockError).toISOString().replace(/[:-]|\.\d+/g, "");
    const { accessKeyId, secretAccessKey, region } = keys;
    const signer = new AwsV4Signer({
      accessKeyId,
      secretAccessKey,
      region,
      service: "s3",
      method,
      url: target,
      datetime,
      cache,
    });
    return send({ method, url: target, body, headers: (await signer.sign()).headers });
  };
  /** Signatures carry the time, so a device with a wrong clock borrows the server's. */
  const ask = async (method: string, target: string, body?: Uint8Array): Promise<HttpResponse> => {
    const response = await sendSigned(method, target, body);
    if (response.ok || !CLOCK_CODES.includes(errorField(response, "Code"))) return response;
    const serverTime = Date.parse(errorField(response, "ServerTime") || (response.headers.get("Date") ?? ""));
    if (Number.isNaN(serverTime)) return response;
    clockError = serverTime - options.clock.now();
    return sendSigned(method, target, body);
  };
  const urlOf = (name: string): string => `${bucket}/${[...path, name].map(encode).join("/")}`;

  return {
    async list() {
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
        if (page === undefined) throw notABucket(folder);
        for (const object of elementsAt(page, "Contents")) {
          const name = textAt(object, "Key").slice(prefix.length);
          if (name) files.push({ name, size: Number(textAt(object, "Size")), hint: textAt(object, "ETag") });
        }
        token = textAt(page, "IsTruncated") === "true" ? textAt(page, "NextContinuationToken") : "";
      } while (token);
      return files;
    },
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

function refused(response: HttpResponse, folder: URL): Fault {
  const { host } = folder;
  const code = errorField(response, "Code");
  if (CLOCK_CODES.includes(code))
    return fault(
      "clock",
      `${host} refuses requests because this device's clock is wrong. Set the date and time.`,
    );
  if (KEY_CODES.includes(code) || response.status === 401)
    return fault(
      "password",
      `${host} refused the access key or its secret (the password). Check both, and enter them again.`,
    );
  if (code === "AuthorizationHeaderMalformed")
    return fault(
      "password",
      `${host} expects another region. Enter the one that your provider shows for this bucket.`,
    );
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

import { AwsV4Signer } from "aws4fetch";
import {
  type Answer,
  decodePath,
  elementsAt,
  type HttpOptions,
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
  options: HttpOptions = {},
): Remote {
  const folder = new URL(url);
  const path = folder.pathname.split("/").slice(1, -1).map(decodePath);
  const bucketPath = BUCKET_IN_HOST.test(folder.hostname) ? "" : `/${encode(path.shift() ?? "")}`;
  const bucket = folder.origin + bucketPath;
  const prefix = path.map((part) => `${part}/`).join("");
  const send = httpClient(options);
  const cache = new Map<string, ArrayBuffer>();
  let clockError = 0;

  const sendSigned = async (method: string, target: string, body?: Uint8Array): Promise<Answer> => {
    const datetime = new Date(Date.now() + clockError).toISOString().replace(/[:-]|\.\d+/g, "");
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
  const ask = async (method: string, target: string, body?: Uint8Array): Promise<Answer> => {
    const answer = await sendSigned(method, target, body);
    if (answer.ok || !CLOCK_CODES.includes(errorField(answer, "Code"))) return answer;
    const serverTime = Date.parse(errorField(answer, "ServerTime") || (answer.headers.get("Date") ?? ""));
    if (Number.isNaN(serverTime)) return answer;
    clockError = serverTime - Date.now();
    return sendSigned(method, target, body);
  };
  const urlOf = (name: string): string => `${bucket}/${[...path, name].map(encode).join("/")}`;

  return {
    async list() {
      const files: RemoteFile[] = [];
      let token = "";
      do {
        const next = token && `&continuation-token=${encode(token)}`;
        const answer = await ask(
          "GET",
          `${bucket}?list-type=2&delimiter=%2F&prefix=${encode(prefix)}${next}`,
        );
        if (!answer.ok) throw refused(answer, folder);
        const [page] = elementsAt(parseXml(answer.bytes), "ListBucketResult");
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
      const answer = await ask("GET", urlOf(name));
      if (answer.status === 404) return null;
      if (!answer.ok) throw refused(answer, folder);
      return answer.bytes;
    },
    async put(name, bytes) {
      const answer = await ask("PUT", urlOf(name), bytes);
      if (!answer.ok) throw refused(answer, folder);
    },
    async delete(name) {
      const answer = await ask("DELETE", urlOf(name));
      if (!answer.ok && answer.status !== 404) throw refused(answer, folder);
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

function errorField({ bytes }: Answer, name: string): string {
  return textAt(parseXml(bytes), "Error", name);
}

function refused(answer: Answer, folder: URL): Fault {
  const { host } = folder;
  const code = errorField(answer, "Code");
  if (CLOCK_CODES.includes(code))
    return fault(
      "clock",
      `${host} refuses requests because this device's clock is wrong. Set the date and time.`,
    );
  if (KEY_CODES.includes(code) || answer.status === 401)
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
  if (answer.status === 403)
    return fault(
      "permission",
      `${host} denied access. Give this key the right to list, read, write and delete in the bucket.`,
    );
  return [400, 404, 405].includes(answer.status) ? notABucket(folder) : statusFault(answer.status, folder);
}

function notABucket({ href }: URL): Fault {
  return fault(
    "not-a-folder",
    `${href} is not a Carryover folder: no S3 bucket answers there. Make the bucket first, and enter its address as https://host/bucket/folder.`,
  );
}

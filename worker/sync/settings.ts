import { refusal } from "../refusal.ts";

export type RemoteSettings = { passphrase?: string } & (
  | { type: "webdav"; url: string; username?: string; password?: string }
  /** `url` is https://host/bucket/folder, or https://bucket.s3.region.host/folder. */
  | { type: "s3"; url: string; accessKeyId: string; secretAccessKey: string; region?: string }
  | { type: "folder"; handle: FileSystemDirectoryHandle }
);

/** Addresses come back in one spelling and without a login, so that one remote is never taken for two. */
export function checkedSettings(input: unknown): RemoteSettings {
  const given = (typeof input === "object" && input !== null ? input : {}) as Record<string, unknown>;
  const text = (name: string): string | undefined => {
    const value = given[name] ?? "";
    if (typeof value !== "string") throw invalid(`“${name}” must be text. Pass a string.`);
    return value || undefined;
  };
  const passphrase = text("passphrase");
  if (given.type === "folder") {
    const handle = given.handle as FileSystemDirectoryHandle | undefined;
    if (typeof handle?.getFileHandle !== "function") throw invalid("No folder was chosen. Choose one first.");
    return { type: "folder", handle, passphrase };
  }
  if (given.type !== "webdav" && given.type !== "s3")
    throw invalid(
      'The remote has no known type. Give one such as { type: "webdav", url: "https://…" }; “s3” and “folder” are the others.',
    );
  const { url, username, password } = checkedAddress(text("url") ?? "");
  if (given.type === "webdav")
    return {
      type: "webdav",
      url,
      username: text("username") ?? username,
      password: text("password") ?? password,
      passphrase,
    };
  const [accessKeyId, secretAccessKey, region] = ["accessKeyId", "secretAccessKey", "region"].map((name) =>
    text(name)?.trim(),
  );
  if (!accessKeyId || !secretAccessKey) throw invalid("S3 needs an access key and its secret. Enter both.");
  if (/[^!-~]/.test(accessKeyId + (region ?? "")))
    throw invalid("The access key or the region holds a space or an unusual character. Copy it again.");
  return { type: "s3", url, accessKeyId, secretAccessKey, region, passphrase };
}

/** What people see of a remote: no secret. */
export function placeOf(settings: RemoteSettings): string {
  return settings.type === "folder" ? settings.handle.name : settings.url;
}

function checkedAddress(address: string): { url: string; username?: string; password?: string } {
  try {
    const { protocol, origin, pathname, username, password } = new URL(address.trim());
    if (protocol === "http:" || protocol === "https:") {
      return {
        url: origin + escapeStrayPercents(pathname).replace(/\/*$/, "/"),
        username: decodeURIComponent(escapeStrayPercents(username)) || undefined,
        password: decodeURIComponent(escapeStrayPercents(password)) || undefined,
      };
    }
  } catch {
    // Refused below, without repeating an address that may hold a password.
  }
  throw invalid("The remote's address is not a web address. Write it in full, starting with https://.");
}

/** A server refuses such an address before it adds CORS headers, so the browser would blame CORS. */
function escapeStrayPercents(part: string): string {
  return part.replace(/%(?![0-9a-f]{2})/gi, "%25");
}

function invalid(message: string): Error {
  return refusal("InvalidInput", message);
}

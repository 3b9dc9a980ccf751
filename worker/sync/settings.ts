import type { FolderHandle } from "../platform/ports.ts";
import { invalid } from "../refusal.ts";

export type RemoteSettings = { passphrase?: string } & (
  | { type: "webdav"; url: string; username?: string; password?: string }
  /** `url` is https://host/bucket/folder, or https://bucket.s3.region.host/folder. */
  | {
      type: "s3";
      url: string;
      accessKeyId: string;
      secretAccessKey: string;
      sessionToken?: string;
      region?: string;
    }
  | { type: "folder"; handle: FolderHandle }
);

export type SettingsOf<Type> = Extract<RemoteSettings, { type: Type }>;

export type Credential =
  "username" | "password" | "accessKeyId" | "secretAccessKey" | "sessionToken" | "region" | "passphrase";

/** As a form, a link or a script gives them: any field may be missing, or belong to another type. */
export type GivenSettings = Partial<Record<Credential | "url", string>> & {
  type: RemoteSettings["type"];
  handle?: FolderHandle;
};

/** Addresses come back in one spelling and without a login, so that one remote is never taken for two. */
export function settingsOf(given: GivenSettings): RemoteSettings {
  const { type, handle } = given;
  const passphrase = given.passphrase || undefined;
  if (type === "folder") {
    if (!handle) throw invalid("No folder was chosen. Choose one first.");
    return { type, handle, passphrase };
  }
  const { url, username, password } = checkedAddress(given.url ?? "");
  if (type === "webdav")
    return {
      type,
      url,
      username: given.username || username,
      password: given.password || password,
      passphrase,
    };
  const [accessKeyId, secretAccessKey, sessionToken, region] = (
    ["accessKeyId", "secretAccessKey", "sessionToken", "region"] as const
  ).map((name) => given[name]?.trim() || undefined);
  if (!accessKeyId || !secretAccessKey) throw invalid("S3 needs an access key and its secret. Enter both.");
  if (/[^!-~]/.test([accessKeyId, sessionToken, region].join("")))
    throw invalid("The access key or the region holds a space or an unusual character. Copy it again.");
  return { type, url, accessKeyId, secretAccessKey, sessionToken, region, passphrase };
}

/** What people see of a remote: no secret. */
export function placeOf(settings: RemoteSettings): string {
  if (settings.type !== "folder") return settings.url;
  return typeof settings.handle === "string" ? settings.handle : settings.handle.name;
}

/** What a person should know of this provider before notes go there. */
export function warningFor(address: string): string | undefined {
  if (!/^https?:\/\/[^/]*\.backblazeb2\.com(?![^/:])/i.test(address.trim())) return undefined;
  return "Backblaze B2 keeps every version of a file, and so the text that you erase. In the bucket's Lifecycle Settings, choose “Keep only the last version of the file”.";
}

export function checkedAddress(address: string): { url: string; username?: string; password?: string } {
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
  throw invalid("That is not a web address. Write it in full, starting with https://.");
}

/** A server refuses such an address before it adds CORS headers, so the browser would blame CORS. */
function escapeStrayPercents(part: string): string {
  return part.replace(/%(?![0-9a-f]{2})/gi, "%25");
}

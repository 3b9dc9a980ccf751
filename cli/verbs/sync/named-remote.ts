import { mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve, sep } from "node:path";
import { readPairing } from "../../../worker/sync/pairing-link.ts";
import {
  checkedAddress,
  type GivenSettings,
  placeOf,
  type RemoteSettings,
} from "../../../worker/sync/settings.ts";
import { say } from "../../terminal.ts";
import { UsageError } from "../../verb.ts";
import { fromEnvironment, HOW_TO_GIVE, secretsFor } from "./secrets.ts";

export interface RemoteFlags {
  user?: string;
  s3?: boolean;
  region?: string;
}

/** Naming the kept remote again keeps its secrets, unless new ones are given. */
export async function remoteNamed(
  target: string,
  flags: RemoteFlags,
  home: string,
  saved?: RemoteSettings,
): Promise<GivenSettings> {
  const named = /^[a-z][a-z0-9+.-]+:\/\//i.test(target)
    ? serverAt(target, flags)
    : folderAt(target, flags, home);
  const isSaved = saved && placeOf(saved) === (named.handle ?? named.url);
  const type = isSaved && saved.type === "s3" ? "s3" : named.type;
  if (flags.user && type !== "webdav") throw new UsageError("--user is for a WebDAV address. Leave it out.");
  if (flags.region && type !== "s3")
    throw new UsageError("--region is for an S3 bucket. Add --s3, or leave it out.");
  const settings: GivenSettings = {
    ...(isSaved && saved),
    ...fromEnvironment(type === "s3" ? "key" : "password"),
    ...fromEnvironment("passphrase"),
    ...Object.fromEntries(Object.entries(named).filter(([, value]) => value !== undefined)),
    type,
  };
  if (type !== "s3" || (settings.accessKeyId && settings.secretAccessKey)) return settings;
  const key = await secretsFor("key", settings, "S3 needs an access key and its secret.");
  if (!key) throw new Error(`S3 needs an access key and its secret. ${HOW_TO_GIVE.key}`);
  return { ...settings, ...key };
}

function serverAt(address: string, { user, s3, region }: RemoteFlags): GivenSettings {
  if (/#.*[?&]pair=/.test(address)) {
    const pairing = readPairing(address);
    return { ...pairing, url: checkedAddress(pairing.url).url };
  }
  if (/#.*[?&]home=/.test(address))
    throw new UsageError("That link pairs a browser with this home folder. Open it in the browser.");
  if (/^s3:/i.test(address)) {
    const { AWS_ENDPOINT_URL, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
    const inRegion = region || AWS_REGION || AWS_DEFAULT_REGION || "us-east-1";
    const endpoint = (AWS_ENDPOINT_URL || `https://s3.${inRegion}.amazonaws.com`).replace(/\/+$/, "");
    return { type: "s3", url: checkedAddress(endpoint + address.slice("s3:/".length)).url, region: inRegion };
  }
  const { url, username, password } = checkedAddress(address);
  if (s3) return { type: "s3", url, region, accessKeyId: username, secretAccessKey: password };
  return { type: "webdav", url, username: user ?? username, password, region };
}

function folderAt(given: string, { s3, user, region }: RemoteFlags, home: string): GivenSettings {
  if (s3 || user || region) throw new UsageError("--s3, --user and --region take an address, not a folder.");
  if (given.trim() === "") throw new UsageError("The folder's name is empty. Name one, or leave it out.");
  const path = resolve(given.replace(/^~(?=$|[\\/])/, () => homedir()));
  if ((path + sep).startsWith(home + sep))
    throw new UsageError("That is the home folder itself. Name one that your other devices can reach.");
  const find = (at: string): ReturnType<typeof statSync> => statSync(at, { throwIfNoEntry: false });
  // Only the last part is made, so that a slip or a missing disk does not pass for a new folder.
  if (!find(dirname(path))?.isDirectory())
    throw new Error(
      "There is no such folder, nor the one above it. Check the path. An address starts with https://.",
    );
  if (find(path)?.isDirectory() === false) throw new Error(`${path} is a file. Name a folder.`);
  if (!find(path)) {
    mkdirSync(path, { mode: 0o700 });
    say(`Made the folder ${path}.`);
  }
  return { type: "folder", handle: path };
}

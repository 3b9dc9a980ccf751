import type { SyncStatus } from "../../worker/api/sync.ts";
import { DAY, MINUTE } from "../../worker/language/time.ts";
import type { HomeStatus } from "../../worker/sync/home/paired-home.ts";
import type { Cause } from "../../worker/sync/remotes/remote.ts";
import { plural } from "../ui/format.ts";

const HOUR = 60 * MINUTE;

export const KINDS = { webdav: "WebDAV server", s3: "S3 bucket", folder: "Folder" };

const CAUSES: Record<Cause, string> = {
  offline: "Offline",
  unreachable: "Server not reached",
  cors: "Not let in",
  password: "Wrong password",
  permission: "Access needed",
  passphrase: "Passphrase needed",
  full: "No room to sync",
  "too-large": "Upload too large",
  region: "Wrong region",
  "not-a-folder": "Not a Carryover folder",
  clock: "Wrong clock",
  server: "Sync failed",
};

export interface Headline {
  text: string;
  tone: "accent" | "warning" | "danger" | "plain";
}

/** "just now", "3 hours ago". */
export function ago(time: number, now = Date.now()): string {
  const age = now - time;
  if (age < MINUTE) return "just now";
  if (age < HOUR) return `${plural(Math.floor(age / MINUTE), "minute")} ago`;
  return `${age < DAY ? plural(Math.floor(age / HOUR), "hour") : plural(Math.floor(age / DAY), "day")} ago`;
}

/** The one thing most worth saying. */
export function headlineOf({ remote, home, backupFolder, backedUpAt, remind }: SyncStatus): Headline {
  if (home?.unfinished) return homeHeadline(home);
  if (remote?.failure) {
    const { cause = "server" } = remote.failure;
    return { text: CAUSES[cause], tone: cause === "offline" ? "warning" : "danger" };
  }
  if (remote?.erasureIncomplete) return { text: "Erasure incomplete", tone: "danger" };
  if (backupFolder?.failure) return { text: "Backup failed", tone: "danger" };
  if (remote?.unreadable.length)
    return { text: plural(remote.unreadable.length, "unreadable file"), tone: "warning" };
  if (home?.isPaired && (home.failure || !remote)) return homeHeadline(home);
  if (remote?.activity === "syncing") return { text: "Syncing…", tone: "plain" };
  if (remote?.waiting) return { text: `${plural(remote.waiting, "change")} waiting`, tone: "plain" };
  if (remote?.syncedAt) return { text: `Synced ${ago(remote.syncedAt)}`, tone: "accent" };
  const tone = remind ? "warning" : "plain";
  return { text: backedUpAt ? `Backed up ${ago(backedUpAt)}` : "Only on this device", tone };
}

export function homeHeadline({ failure, waiting, unfinished, isPaired, unreadable }: HomeStatus): Headline {
  if (!isPaired) return { text: "Agents have an old copy", tone: unfinished ? "danger" : "plain" };
  if (failure?.cause === "unreachable")
    return { text: "Agents not reached", tone: unfinished ? "danger" : "warning" };
  if (failure) return { text: failure.cause === "password" ? "Pair again" : "Sync failed", tone: "danger" };
  if (unreadable.length > 0) return { text: plural(unreadable.length, "unreadable file"), tone: "warning" };
  return waiting > 0
    ? { text: "Syncing…", tone: "plain" }
    : { text: "Shared with your agents", tone: "accent" };
}

import type { Notebook } from "../../worker/notebook.ts";
import { failureOf } from "../../worker/sync/remotes/remote.ts";
import { ROUND } from "../../worker/sync/schedule.ts";
import { type GivenSettings, placeOf, type RemoteSettings, warningFor } from "../../worker/sync/settings.ts";
import { showProgress } from "../progress.ts";
import { say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";
import { type RemoteFlags, remoteNamed } from "./sync/named-remote.ts";
import { askNewPassphrase, HOW_TO_GIVE, secretsFor } from "./sync/secrets.ts";

const TRIES = 4;
const REMOTE_FLAGS = ["user", "s3", "region", "encrypt"];

export const verb: Verb<RemoteFlags & { encrypt?: boolean; forget?: boolean }> = {
  arguments: "[folder-or-url]",
  flags: {
    "--user <name>": "The user name for WebDAV",
    "--s3": "The address is an S3 bucket's: https://HOST/BUCKET/FOLDER",
    "--region <region>": "The bucket's region, if the address does not show it",
    "--encrypt": "Ask for a new passphrase, and encrypt what is there",
    "--forget": "Stop syncing, and forget the address and its secrets",
  },
  details: `Name a folder, a WebDAV address, s3://BUCKET/FOLDER or the app's pairing link once. From then on
the host syncs by itself. Secrets are asked for, or taken from CARRYOVER_USER, CARRYOVER_PASSWORD,
CARRYOVER_PASSPHRASE, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN, and are kept
in the home folder. HTTPS_PROXY, HTTP_PROXY and NO_PROXY are honoured.`,
  async run(invocation, [target], flags) {
    const notebook = await invocation.notebook();
    const saved = await notebook.remoteSettings();
    if (flags.forget) {
      if (target !== undefined || Object.keys(flags).some((flag) => REMOTE_FLAGS.includes(flag)))
        throw new UsageError("--forget takes no folder, address or other flag.");
      const before = (await notebook.held()).length;
      if (saved) await notebook.disconnectRemote();
      if ((await notebook.held()).length > before)
        say("Part of it was never read, so agents get no notes until you run carryover repair --release.");
      const text = saved
        ? `No longer syncing with ${placeOf(saved)}. The notes stay on both sides.`
        : "Sync is not set up.";
      return { text, json: null };
    }
    if (target === undefined && (flags.user || flags.s3 || flags.region))
      throw new UsageError("Name the address too: carryover sync URL.");
    let settings = target === undefined ? saved : await remoteNamed(target, flags, invocation.home, saved);
    if (!settings)
      throw new Error(
        "Sync is not set up. Name a folder or a server once: carryover sync FOLDER, or carryover sync URL.",
      );
    if (flags.encrypt && !settings.passphrase)
      settings = { ...settings, passphrase: await askNewPassphrase() };

    const report = await syncAsking(notebook, settings, saved);
    const place = placeOf((await notebook.remoteSettings()) as RemoteSettings);
    const warning = target !== undefined && warningFor(place);
    if (warning) say(`Warning: ${warning}`);
    for (const { file, message } of report?.problems ?? []) say(`${file}: ${message}`);
    return {
      text: `Synced with ${place}: ${report?.sent} sent, ${report?.received} received.`,
      json: report,
      failed: report?.problems !== undefined,
    };
  },
};

/** Settings are kept only once they have worked. A secret that is refused is asked for anew. */
async function syncAsking(
  notebook: Notebook,
  first: GivenSettings,
  saved?: RemoteSettings,
): ReturnType<Notebook["syncNow"]> {
  for (let [settings, tries] = [first, 1]; ; tries++) {
    try {
      if (settings !== saved) await notebook.connectRemote(settings);
      return await showProgress(notebook, ROUND, notebook.syncNow);
    } catch (error) {
      const { cause, message } = failureOf(error);
      if (cause === "region") throw new Error(`${message} Name the address again, with --region.`);
      if (cause !== "password" && cause !== "passphrase") throw error;
      const kind = cause === "passphrase" ? cause : settings.type === "s3" ? "key" : "password";
      const secrets = tries < TRIES && (await secretsFor(kind, settings, message));
      if (!secrets) throw new Error(`${message} ${HOW_TO_GIVE[kind]}`);
      settings = { ...settings, ...secrets };
    }
  }
}

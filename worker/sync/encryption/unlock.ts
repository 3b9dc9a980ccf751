import { isEncryptedName } from "../../log/format/segment-names.ts";
import type { RemoteMemory } from "../engine/memory.ts";
import { isIntact } from "../engine/segment.ts";
import { type Fault, fault, type RemoteFile } from "../remotes/remote.ts";
import { type Keyring, wrappedKeyOf } from "./keyring.ts";

/** A file that the server will not hand over must not block the rest. More than a few are a lost connection. */
const FAILURES_TOLERATED = 2;

/**
 * Rejects with WrongPassphrase unless this device may go on; it comes before any line is taken or sent.
 * Gives a wrapped key that the passphrase opens, if the remote has ever had one.
 */
export async function unlock(
  segments: RemoteFile[],
  memory: RemoteMemory,
  keyring: Keyring | undefined,
  download: (file: RemoteFile) => Promise<Uint8Array | null>,
): Promise<string | undefined> {
  const { known } = memory;
  const encrypted = segments.filter(({ name }) => isEncryptedName(name));
  known.encrypted ||= encrypted.length > 0;
  await memory.save();
  if (!keyring) {
    if (known.encrypted)
      throw fault(
        "passphrase",
        "The notes there are encrypted. Enter their passphrase; nothing was sent or received.",
      );
    return undefined;
  }

  const listed = encrypted.flatMap(({ name }) => (known.seen[name] ? (memory.keyOf(name) ?? []) : []));
  for (const key of listed) if (await keyring.opens(key)) return key;
  const doubtful: string[] = [];
  let vanished = false;
  const failures: unknown[] = [];
  for (const file of encrypted.filter(({ name }) => !known.seen[name])) {
    const bytes = await download(file).catch((error) => void failures.push(error));
    if (failures.length > FAILURES_TOLERATED) break;
    vanished ||= bytes === null;
    const key = bytes && wrappedKeyOf(bytes);
    if (!key) continue;
    if (!isIntact(file.name, bytes)) {
      if (!known.unsure.includes(file.name)) doubtful.push(key);
      continue;
    }
    memory.addKey(key);
    await memory.save();
    if (await keyring.opens(key)) return key;
    listed.push(key);
  }
  if (failures.length > 0) throw failures[0];
  if (listed.length > 0) throw wrongPassphrase();

  // With no intact segment left, the passphrase must still be the one that was used here before.
  const earlier = known.keys.length > 0 ? known.keys : doubtful;
  for (const key of earlier) if (await keyring.opens(key)) return key;
  if (earlier.length > 0) throw wrongPassphrase();
  if (vanished) throw fault("server", "The files changed while the passphrase was being checked. Try again.");
  return undefined;
}

function wrongPassphrase(): Fault {
  return fault(
    "passphrase",
    "The passphrase does not open the notes there. Enter the one that your other devices use, or start afresh in a new folder. Nothing was sent or received.",
  );
}

import { systemRandom } from "../../platform/standard.ts";
import { sealSegment } from "../engine/segment.ts";
import { testKeyring } from "./devices.ts";

/** An empty segment that binds a remote to this passphrase, under a key that scrypt opens at once. */
export async function cheapKeySegment(passphrase) {
  const keyring = testKeyring(passphrase);
  return sealSegment([], systemRandom, { keyring, key: await keyring.firstKey() });
}

/** Segments are encrypted to an age identity, and each carries that identity wrapped by the passphrase. */
import { hashOf } from "../../log/format/ids.ts";
import { isRefusal } from "../../refusal.ts";
import { decryptBackup, encryptBackup, WORK_FACTOR } from "./age-file.ts";

/** An extra stanza in the age header, which other readers skip: an age file in base64, and its checksum. */
const STANZA = "carryover-key";
const STANZA_LINE = new RegExp(`\\n-> ${STANZA} ([A-Za-z0-9+/=]+) (\\w+)\\n`);
const HEADER_BYTES = 4096;

/** By wrapped key. */
export type Identities = Record<string, string>;

export function wrappedKeyOf(segment: Uint8Array): string | undefined {
  const [, key, checksum] =
    STANZA_LINE.exec(new TextDecoder().decode(segment.subarray(0, HEADER_BYTES))) ?? [];
  return key && checksum === checksumOf(key) ? key : undefined;
}

/** In a damaged segment, it tells a wrong passphrase from a key that was hit too. */
function checksumOf(key: string): string {
  return hashOf([key], 8);
}

/** What one passphrase opens. It runs scrypt once for each wrapped key. */
export class Keyring {
  private readonly refused = new Set<string>();
  private readonly recipients: Record<string, string> = {};

  constructor(
    readonly passphrase: string,
    readonly identities: Identities = {},
    private readonly workFactor = WORK_FACTOR,
  ) {}

  async opens(key: string): Promise<boolean> {
    if (Object.hasOwn(this.identities, key)) return true;
    if (this.refused.has(key)) return false;
    try {
      const wrapped = Uint8Array.from(atob(key), (letter) => letter.charCodeAt(0));
      this.identities[key] = new TextDecoder().decode(await decryptBackup(wrapped, this.passphrase)).trim();
      return true;
    } catch (error) {
      const isVerdict = isRefusal(error, "WrongPassphrase") || isRefusal(error, "InvalidInput");
      if (!isVerdict && (error as Error).name !== "InvalidCharacterError") throw error;
      this.refused.add(key);
      return false;
    }
  }

  /** For a remote that has no key yet. */
  async firstKey(): Promise<string> {
    const [known] = Object.keys(this.identities);
    if (known) return known;
    const identity = await (await import("age-encryption")).generateX25519Identity();
    const { passphrase, workFactor } = this;
    const wrapped = await encryptBackup(new TextEncoder().encode(`${identity}\n`), passphrase, {
      workFactor,
    });
    const key = btoa(String.fromCharCode(...wrapped));
    this.identities[key] = identity;
    return key;
  }

  /** Both take a key that `opens`. */
  async encrypt(bytes: Uint8Array, key: string): Promise<Uint8Array> {
    const { Encrypter, identityToRecipient, Stanza } = await import("age-encryption");
    const encrypter = new Encrypter();
    encrypter.addRecipient({
      wrapFileKey: () => [new Stanza([STANZA, key, checksumOf(key)], new Uint8Array())],
    });
    this.recipients[key] ??= await identityToRecipient(this.identities[key]);
    encrypter.addRecipient(this.recipients[key]);
    return encrypter.encrypt(bytes);
  }

  /** Null if the bytes were not encrypted to that key, or were changed since. */
  async decrypt(bytes: Uint8Array, key: string): Promise<Uint8Array | null> {
    const decrypter = new (await import("age-encryption")).Decrypter();
    try {
      decrypter.addIdentity(this.identities[key]);
      return await decrypter.decrypt(bytes);
    } catch {
      return null;
    }
  }
}

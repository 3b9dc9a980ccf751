/** An encrypted backup is an export inside an ordinary age file, which `age --decrypt` opens. */
import { invalid, refusal } from "../../refusal.ts";

const BINARY = "age-encryption.org/v1\n";
const ARMORED = "-----BEGIN AGE ENCRYPTED FILE-----";
/** age's own default: scrypt with 2^18 rounds. */
export const WORK_FACTOR = 18;

/** The first 64 bytes are enough. */
export function isEncryptedBackup(bytes: Uint8Array): boolean {
  return [BINARY, ARMORED].some((start) => startOf(bytes).startsWith(start));
}

/** `armored` spells it as text, for share sheets that take no other kind of file. */
export async function encryptBackup(
  bytes: Uint8Array,
  passphrase: string,
  { armored = false, workFactor = WORK_FACTOR } = {},
): Promise<Uint8Array> {
  const { Encrypter, armor } = await import("age-encryption");
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase.normalize("NFC"));
  encrypter.setScryptWorkFactor(workFactor);
  const encrypted = await encrypter.encrypt(bytes);
  return armored ? new TextEncoder().encode(armor.encode(encrypted)) : encrypted;
}

/** Rejects with WrongPassphrase, or with InvalidInput if the file is damaged. */
export async function decryptBackup(bytes: Uint8Array, passphrase: string): Promise<Uint8Array> {
  const { Decrypter, armor } = await import("age-encryption");
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase.normalize("NFC"));
  try {
    const isArmored = startOf(bytes).startsWith(ARMORED);
    return await decrypter.decrypt(isArmored ? armor.decode(new TextDecoder().decode(bytes)) : bytes);
  } catch (error) {
    if (error instanceof RangeError) {
      throw refusal(
        "Timeout",
        "There was too little memory to try the passphrase. Close other tabs and try again.",
      );
    }
    if (!(error as Error).message.includes("no identity matched"))
      throw invalid("This encrypted backup is damaged or cut short. Try another copy of it.");
    throw refusal(
      "WrongPassphrase",
      passphrase === ""
        ? "This backup is encrypted. Enter its passphrase."
        : "The passphrase does not open this backup. Check it and try again.",
    );
  }
}

function startOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
}

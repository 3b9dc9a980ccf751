/** A pairing link holds a remote's settings after the `#`, which a browser puts into no request. */
import type { RemoteSettings } from "./settings.ts";

export type ServerSettings = Exclude<RemoteSettings, { type: "folder" }>;
/** `encrypted` says that a passphrase is needed, also where the link leaves it out. */
export type Pairing = ServerSettings & { encrypted?: boolean };

const TEXTS = ["url", "username", "password", "accessKeyId", "secretAccessKey", "region", "passphrase"];

export function pairingLink(app: string, settings: ServerSettings, withPassphrase: boolean): string {
  const { passphrase, ...rest } = settings;
  const pairing = { ...rest, ...(passphrase && (withPassphrase ? { passphrase } : { encrypted: true })) };
  const code = btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(pairing))));
  return `${app}#/sync?pair=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Takes a whole link, or its code. */
export function readPairing(link: string): Pairing {
  try {
    const code = link.replace(/\s/g, "").replace(/^.*[?&]pair=/, "");
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const given = JSON.parse(new TextDecoder().decode(bytes));
    const texts = TEXTS.filter((name) => typeof given[name] === "string").map((name) => [name, given[name]]);
    if ((given.type === "webdav" || given.type === "s3") && typeof given.url === "string")
      return { type: given.type, ...Object.fromEntries(texts), encrypted: given.encrypted === true };
  } catch {
    // Refused below.
  }
  throw new Error("This pairing link is cut short or damaged. Copy it again from your other device.");
}

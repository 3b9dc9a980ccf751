/** Where the app is served for a home. A browser keeps a notebook under its address, port included. */
import { createHmac, randomUUID } from "node:crypto";
import { HOME_ROUTE } from "../../worker/sync/home/route.ts";
import { TOKEN } from "../../worker/sync/home/served-home.ts";
import type { Invocation } from "../invocation.ts";

/** These can never change. */
export const [HOST, PORT] = ["127.0.0.1", 4747];
const USUAL_URL = `http://${HOST}:${PORT}/`;
const PAIRED = "paired-urls";

export function isLoopback(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}

/** Undefined until a link was printed. */
export async function tokenOf(invocation: Invocation): Promise<string | undefined> {
  return (await invocation.platform()).store.local.get(TOKEN);
}

/** What the host serves. A home that was paired before these were kept has only its token. */
export async function pairedUrls(invocation: Invocation): Promise<string[]> {
  const kept = await (await invocation.platform()).store.local.get<string[]>(PAIRED);
  return kept ?? ((await tokenOf(invocation)) ? [USUAL_URL] : []);
}

export async function keepServing(invocation: Invocation, urls: string[]): Promise<void> {
  const { store, lock } = await invocation.platform();
  const all = async (): Promise<string[]> => [...(await pairedUrls(invocation)), ...urls.filter(isLoopback)];
  await lock(PAIRED, async () => store.local.set(PAIRED, [...new Set(await all())]));
}

/** A browser puts nothing after the "#" into a request. */
export async function pairingLink(invocation: Invocation, url: string): Promise<string> {
  // Before the token is made, or the home would look as if it had been paired at the usual address.
  if (!(await tokenOf(invocation))) await keepServing(invocation, []);
  return `${url}#/sync?home=${await (await invocation.notebook()).homeToken()}`;
}

export function offerOf(link: string): string {
  return `To share the app's notes with your agents, open this link once. Keep it to yourself:\n  ${link}`;
}

/** For the login item: the first address that was paired, or else the usual one, which the host then serves. */
export async function servedLink(invocation: Invocation): Promise<string> {
  const [url = USUAL_URL] = await pairedUrls(invocation);
  await keepServing(invocation, [url]);
  return pairingLink(invocation, url);
}

export function proofOf(token: string, url: string, challenge: string): string {
  return createHmac("sha256", token).update(`${url} ${challenge}`).digest("hex");
}

/** Who listens there. It is asked to show that it has the token, which a stranger must not be sent. */
export async function listenerAt(invocation: Invocation, url: string): Promise<"ours" | "other" | "none"> {
  const [token, challenge] = [await tokenOf(invocation), randomUUID()];
  const asking = { signal: AbortSignal.timeout(3000), redirect: "error" } as const;
  try {
    const proof = await (await fetch(new URL(`${HOME_ROUTE}proof/${challenge}`, url), asking)).text();
    return token && proof === proofOf(token, url, challenge) ? "ours" : "other";
  } catch (error) {
    return (error as { cause?: NodeJS.ErrnoException }).cause?.code === "ECONNREFUSED" ? "none" : "other";
  }
}

/** What joins a checkout to its forks, and to its clones under other spellings of its address. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../worker/platform/checkouts.ts";
import { checkoutFiles, nodeCheckouts } from "../worker/platform/node/checkouts.ts";
import { namesIn, quietly, stampOf } from "../worker/platform/node/disk.ts";
import { askGitNow } from "../worker/platform/node/git.ts";

/** It holds until the remotes change, or another checkout is seen. */
type Kept = Checkout & { stamp?: string };

/** Without its scheme and login, and without its port unless that is of http. Undefined for a path. */
export function addressOf(url: string): string | undefined {
  const match =
    /^(?!file:)[a-z][a-z+-]+:\/\/(?:.*@)?(\[.*\]|[^/:]+)(?::\d*)?(.*)$/i.exec(url) ??
    /^(?!file:)(?:[^/\\]*@)?([^/\\:]{2,}):(.*)$/.exec(url);
  const path = match?.[2].replace(/^\/+|(?:\/?\.git)?\/*$/g, "");
  const [, port = ""] = /^https?:\/\/(?:.*@)?[^/]*?(:(?!(?:80|443)\/)\d+)\//i.exec(url) ?? [];
  return match ? `${match[1]}${port}/${path}`.toLowerCase() : undefined;
}

export function withKin(checkout: Checkout, userHome: string, home?: string): Checkout {
  const { root = "", git: { shared = "" } = {} } = checkout;
  const kept = home ? quietly(() => checkoutFiles(home).get<Kept>(root)) : undefined;
  const seen = (home && quietly(() => namesIn(join(home, "checkouts")).length)) || 0;
  const isShallow = existsSync(join(shared, "shallow"));
  const stamp = [checkout.traits, stampOf(join(shared, "config")), isShallow, seen + (kept ? 0 : 1)].join();
  if (kept?.stamp === stamp && (kept.first !== undefined || isShallow)) return kept;
  // In a long history this is the slow question, and its answer stays.
  const known = kept?.traits.includes(checkout.traits.at(-1) as string) ? kept.first : undefined;
  const first = isShallow
    ? undefined
    : known || askGitNow(root, ["rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"]);
  // Still without git, or without a commit.
  if (kept?.stamp === stamp && first === undefined) return kept;
  const found = kinOf({ ...checkout, first }, askGitNow(root, ["remote", "-v"]) ?? "", userHome);
  if (!home || !existsSync(home)) return found;
  const checkouts = nodeCheckouts(home);
  const result: Kept = { ...found, kin: amongKnown(found, quietly(checkouts.known) ?? []), stamp };
  checkouts.remember(result);
  return result;
}

/** Git lists the remotes with `insteadOf` applied. */
function kinOf(checkout: Checkout, listed: string, userHome: string): Checkout {
  const remotes = [...listed.matchAll(/^(.+)\t(.+) \(fetch\)/gm)].sort(
    (a, b) => Number(b[1] === "origin") - Number(a[1] === "origin"),
  );
  const [origin, ...others] = remotes.map(([, , url]) => addressOf(url));
  if (!origin) return checkout;
  const [name, owner] = origin.replace("/_git/", "/").split("/").reverse();
  const upstreams = others.filter((other): other is string => other?.endsWith(`/${name}`) === true);
  const spelled = (addresses: string[]): string[] => addresses.flatMap((each) => spellingsOf(each, userHome));
  const kin = spelled([origin, ...upstreams]).map((address) => `remote ${address}`);
  const { first, traits } = checkout;
  if (!first) return { ...checkout, kin };
  const forkOf = (address: string): string => `fork ${first} ${address}`;
  return {
    ...checkout,
    traits: [...traits, `first ${first} ${owner}/${name}`, ...upstreams.map(forkOf)],
    kin: [...kin, ...spelled([origin]).map(forkOf)],
  };
}

/** A repository that an earlier release linked is known by its address alone, and a shallow clone has no root commit. */
function spellingsOf(address: string, userHome: string): string[] {
  const [, written, path] = /^(.*?)(?::\d+)?\/(.*)$/s.exec(address) as string[];
  const host = (sshHostName(written, userHome) ?? written).replace(/^(?:alt)?ssh\./, "");
  const inAzure = host === "dev.azure.com" && path.replace(/^v3\/|_git\//g, "");
  if (inAzure)
    return [address, `ssh.${host}/v3/${inAzure}`, `${host}/${inAzure.replace(/[^/]*$/, "_git/$&")}`];
  const inBitbucket = path.startsWith("scm/") ? path.slice("scm/".length) : `scm/${path}`;
  return [...new Set([address, `${host}/${path}`, `ssh.${host}/${path}`, `${host}/${inBitbucket}`])];
}

function sshHostName(alias: string, userHome: string): string | undefined {
  const config = quietly(() => readFileSync(join(userHome, ".ssh", "config"), "utf8")) ?? "";
  const sections = config.toLowerCase().split(/^\s*host[ \t=]+/m);
  const section = sections.find((each) => each.split("\n")[0].split(/\s+/).includes(alias));
  return /^\s*hostname[ \t=]+(\S+)/m.exec(section ?? "")?.[1];
}

/** The checkouts on this computer tell what the log may not: a relative's address, and that a namesake is none. */
function amongKnown({ root, first, traits, kin = [] }: Checkout, known: Checkout[]): string[] {
  const others = known.filter((other) => other.root !== root && first && other.first);
  const all = (checkout: Checkout): string[] => [...checkout.traits, ...(checkout.kin ?? [])];
  const foreign = others.filter((other) => other.first !== first).flatMap(all);
  const relatives = others.filter(
    (other) => other.first === first && other.traits.some((trait) => [...traits, ...kin].includes(trait)),
  );
  return [...relatives.flatMap((other) => other.traits), ...kin.filter((trait) => !foreign.includes(trait))];
}

/** Who calls a tool, and from where. */
import { hashOf } from "../log/format/ids.ts";
import { NOTEBOOK } from "../log/format/records.ts";
import type { Author } from "../log/ledger.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { projectKey } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { isConfidential, isInReach, maySee, type Reach, reachOf } from "../notes/audience.ts";
import { ensureRepository, projectOfRepository, type Repository, repositoryKey } from "../notes/projects.ts";
import type { Checkout } from "../platform/checkouts.ts";

const ALIAS = "repository-alias";
const FIRST = "repository-first";

export type { Checkout };

export interface Caller {
  /** Undefined for the person, at a terminal. */
  agent?: string;
  /** The client's id of the chat. */
  chat?: string;
  /** Outside any project, a coding agent gets only the rules. */
  coding?: boolean;
  /** A name, or null for none. It beats `checkout`. */
  project?: string | null;
  checkout?: Checkout;
  /** An agent's is ignored. */
  includePrivate?: boolean;
}

/** A project that a repository has yet to make has its key already. */
export function reachFor(state: State, { project, checkout, coding }: Caller): Reach {
  if (project !== undefined || !checkout)
    return reachOf(state, projectKey(state, project ?? null), { coding });
  const reach = reachOf(state, keyOf(state, checkout));
  const around = checkout.around && keyOf(state, checkout.around);
  return around && around !== reach.project ? { ...reach, around } : reach;
}

function keyOf(state: State, checkout: Checkout): string {
  const { hash } = repositoryOf(state, checkout);
  return projectOfRepository(state, hash) ?? repositoryKey(hash);
}

/** For the gate. */
export function authorOf(caller: Caller, isReply = false): (state: State) => Author {
  const { agent: name, chat } = caller;
  return (state) => ({ agent: name ? { name, chat, ...reachFor(state, caller) } : undefined, isReply });
}

/** For a commit that writes into the caller's project: makes that project, if need be. */
export function enterProject(writer: Writer, { project, checkout }: Caller): void {
  if (project === undefined && checkout) ensureRepository(writer, rememberCheckout(writer, checkout));
}

/**
 * From now on it is known by each of its traits, so that it keeps its project when it moves or gains a remote.
 * `apart` forgets what it once was, such as a clone of a template.
 */
export function rememberCheckout(writer: Writer, checkout: Checkout, { apart = false } = {}): Repository {
  const repository = repositoryOf(writer.state, checkout);
  if (apart) [repository.hash] = hashesOf(checkout.traits);
  if (checkout.first && !writer.state.marks.value(NOTEBOOK, FIRST, repository.hash))
    writer.mark({ target: NOTEBOOK, key: FIRST, of: repository.hash, value: hashOf([checkout.first], 16) });
  for (const of of hashesOf(checkout.traits)) {
    if (of !== repository.hash && writer.state.marks.value(NOTEBOOK, ALIAS, of) !== repository.hash)
      writer.mark({ target: NOTEBOOK, key: ALIAS, of, value: repository.hash });
  }
  return repository;
}

export function repositoryOf(state: State, checkout: Checkout): Repository {
  const { traits, kin = [], first } = checkout;
  const knownBy = (trait: string): string => {
    const [hash] = hashesOf([trait]);
    return projectOfRepository(state, hash) ? hash : state.marks.value(NOTEBOOK, ALIAS, hash);
  };
  // An address that is only like its own names another repository, if that began with another commit.
  const isRelated = (hash: string): boolean =>
    hash !== "" && (!first || ["", hashOf([first], 16)].includes(state.marks.value(NOTEBOOK, FIRST, hash)));
  const own = traits.find(knownBy);
  const hash = own ? knownBy(own) : (kin.map(knownBy).find(isRelated) ?? hashesOf(traits)[0]);
  const name = checkout.name.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return { hash, name: /^-?$/.test(name) ? "repository" : name };
}

/** Whether a note's words may be printed for this caller. The terminal may be an agent's, under no name. */
export function readerFor({ agent, includePrivate }: Caller, reach: Reach): (entry: Entry) => boolean {
  if (agent) return (entry) => maySee(reach, entry);
  return (entry) =>
    isListed(entry) && isInReach(reach, entry) && (includePrivate === true || !isConfidential(entry));
}

function hashesOf(traits: string[]): string[] {
  return traits.map((trait) => hashOf([trait], 16));
}

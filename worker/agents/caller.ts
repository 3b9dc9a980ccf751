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

const ALIAS = "repository-alias";

/** A git repository as a host finds it. */
export interface Checkout {
  name: string;
  /** Each tells it from other repositories, the most widely shared first. Only their hashes are stored. */
  traits: string[];
}

export interface Caller {
  /** Undefined for the person, at a terminal. */
  agent?: string;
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
  const { hash } = repositoryOf(state, checkout);
  return reachOf(state, projectOfRepository(state, hash) ?? repositoryKey(hash));
}

/** For the gate. */
export function authorOf(caller: Caller, isReply = false): (state: State) => Author {
  const name = caller.agent;
  return (state) => ({ agent: name ? { name, ...reachFor(state, caller) } : undefined, isReply });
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
  if (apart) [repository.hash] = hashesOf(checkout);
  for (const of of hashesOf(checkout)) {
    if (of !== repository.hash && writer.state.marks.value(NOTEBOOK, ALIAS, of) !== repository.hash)
      writer.mark({ target: NOTEBOOK, key: ALIAS, of, value: repository.hash });
  }
  return repository;
}

export function repositoryOf(state: State, checkout: Checkout): Repository {
  const hashes = hashesOf(checkout);
  const known = hashes.map((hash) =>
    projectOfRepository(state, hash) ? hash : state.marks.value(NOTEBOOK, ALIAS, hash),
  );
  const name = checkout.name.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return { hash: known.find(Boolean) ?? hashes[0], name: /^-?$/.test(name) ? "repository" : name };
}

/** Whether a note's words may be printed for this caller. The terminal may be an agent's, under no name. */
export function readerFor({ agent, includePrivate }: Caller, reach: Reach): (entry: Entry) => boolean {
  if (agent) return (entry) => maySee(reach, entry);
  return (entry) =>
    isListed(entry) && isInReach(reach, entry) && (includePrivate === true || !isConfidential(entry));
}

function hashesOf({ traits }: Checkout): string[] {
  return traits.map((trait) => hashOf([trait], 16));
}

/** Mends a damaged log from every copy there is. What stays lost may have hidden notes, so those are held. */
import { parseDocument } from "../log/format/document.ts";
import type { LogRecord } from "../log/format/records.ts";
import type { Ledger } from "../log/ledger.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Writer } from "../log/writer.ts";
import { hidingOf } from "../notes/audience.ts";
import { answerHeld } from "../notes/edit.ts";
import { GENERAL_NOTES, type Loss, type Store } from "../platform/ports.ts";
import { invalid } from "../refusal.ts";
import { PARTLY_READ } from "./damage.ts";
import { RemoteMemory } from "./engine/memory.ts";
import { TOKEN } from "./home/served-home.ts";
import { failureOf } from "./remotes/remote.ts";

/** In milliseconds. A paired page that is open looks more than once a second, and sends what it misses. */
const [WAIT_FOR_PAGE, LOOK_EVERY] = [6000, 200];
const REMOTE_IS_PARTLY_READ =
  "Part of the remote is damaged or has not arrived, so agents get no notes. Sync all your devices, or else run carryover repair.";

export interface Repaired {
  /** Lines that are known to be gone. */
  lost: number;
  /** Files that were never read whole, so that nobody knows what they held. */
  unknown: number;
  /** The ids of the notes that may have lost a mark. */
  held: string[];
  /** Why the remote was no help. */
  syncFailure?: string;
}

export async function faultsIn({ losses, local }: Store): Promise<string[]> {
  losses?.verify();
  const isPartlyRead = (await local.get<string[]>(PARTLY_READ))?.length;
  return [...(losses?.list() ?? []), ...(isPartlyRead ? [REMOTE_IS_PARTLY_READ] : [])];
}

/** `sync` runs a round with the remote, if there is one. */
export async function repair(ledger: Ledger, sync: () => Promise<unknown>): Promise<Repaired> {
  const { losses, local } = ledger.store;
  if (!losses) throw invalid("Only a home folder is repaired. Run carryover repair.");
  const trySync = (): Promise<string | undefined> =>
    sync().then(
      () => undefined,
      (error) => failureOf(error).message,
    );
  // Before catching up: a state that came from the checkpoint still has the lines of a rotten segment.
  const spare = ledger.state.lines();
  losses.verify();
  losses.salvage(spare);
  await ledger.catchUp();
  await trySync();
  const mayHavePage = await local.get(TOKEN);
  for (let left = mayHavePage ? WAIT_FOR_PAGE : 0; left > 0 && losses.list().length > 0; left -= LOOK_EVERY) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
    await ledger.catchUp();
  }
  await ledger.catchUp();

  const loss = losses.assess();
  const ids = (await local.get<string[]>(PARTLY_READ)) ?? [];
  const remotes = await Promise.all(ids.map((id) => RemoteMemory.load(local, id)));
  const unknown = remotes.reduce(
    (sum, { known }) => sum + (known.unreadable.length || 1),
    loss.unknown.length,
  );
  await ledger.merge(await wholeLinesOf(loss, ledger.state));
  const held = await hold(ledger, (state) => (unknown > 0 ? [...state.entries] : touchedBy(loss, state)));
  // Last, so that a repair that breaks off reveals nothing.
  losses.giveUp();
  for (const memory of remotes) await memory.giveUp();
  await ledger.catchUp();
  return { lost: loss.lines, unknown, held, syncFailure: await trySync() };
}

/** Gives the ids of those that agents had. */
export async function hold(ledger: Ledger, suspectsIn: (state: State) => Entry[]): Promise<string[]> {
  const { result } = await ledger.commit((writer) => {
    const entries = suspectsIn(writer.state).filter(mayBeGiven);
    // Dated as early as can be, so that the person's own mark wins if it comes back after all.
    for (const { lineId, written } of entries) writer.exclude(lineId, "damage", written);
    return entries.map(({ id }) => id);
  });
  return result;
}

export function release(writer: Writer): string[] {
  const held = [...writer.state.entries].filter((entry) => isListed(entry) && hidingOf(entry) === "damage");
  for (const entry of held) answerHeld(writer, entry, "share");
  return held.map(({ id }) => id);
}

/** A hold must not take the place of another reason, or releasing it would end that too. */
function mayBeGiven(entry: Entry): boolean {
  return isListed(entry) && !hidingOf(entry);
}

/** What hides or strikes one version reaches the others. */
function touchedBy({ touches }: Loss, state: State): Entry[] {
  const ids = new Set<string>();
  for (const { id, lineId, attributes, standing } of state.entries) {
    const isGeneral = attributes.project === null && attributes.shelf !== "rule";
    const subjects = [lineId, ...standing.replaces, ...(isGeneral ? [GENERAL_NOTES] : [])];
    if (!ids.has(id) && subjects.some(touches)) for (const member of state.links.chainOf(id)) ids.add(member);
  }
  return state.all(ids);
}

/** Nothing vouches for them, so one gives way to a line of the same time and id from elsewhere. */
async function wholeLinesOf({ unknown }: Loss, state: State): Promise<LogRecord[]> {
  const startOf = (line: string): string => line.split(" ", 4).join(" ");
  const known = new Set(unknown.length > 0 ? state.lines().map(startOf) : []);
  // The header may be what was hit.
  const read = (text: string): ReturnType<typeof parseDocument> =>
    parseDocument(["carryover-log version=1", ...text.split("\n")]);
  const documents = await Promise.all(unknown.map(read));
  return documents.flatMap(({ records }) => records).filter(({ line }) => !known.has(startOf(line)));
}

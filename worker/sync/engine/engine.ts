/**
 * One round of sync: list, read what is new, write what is lacking, delete what was replaced.
 * It may stop at any point, and other devices may act between any two of its requests.
 * The caller sees to it that a device runs one round at a time.
 */

import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import type { LogRecord } from "../../log/format/records.ts";
import { hashInName } from "../../log/format/segment-names.ts";
import type { Ledger } from "../../log/ledger.ts";
import type { State } from "../../log/state/state.ts";
import { refusal } from "../../refusal.ts";
import type { Keyring } from "../encryption/keyring.ts";
import { unlock } from "../encryption/unlock.ts";
import { fault, type Remote, type RemoteFile } from "../remotes/remote.ts";
import { type Held, type Plan, planRound } from "./compaction.ts";
import { fingerprintsOf, type LineIndex, lineIndexOf } from "./fingerprints.ts";
import { lookOf, type RemoteMemory } from "./memory.ts";
import { isIntact, type Opened, openSegment, sealSegment, type Unreadable } from "./segment.ts";

const AT_ONCE = 6;
/** A commit that brings a stub rebuilds the state, so segments are committed many at a time. */
const LINES_PER_COMMIT = 50_000;
/** Far above any segment that we send. */
const MAX_BYTES = 64 * 2 ** 20;
/** A put that timed out may still land, so its name is kept for some rounds. */
const UNLISTED_KEPT = 20;
const PASSES = 6;

export interface Connection {
  ledger: Ledger;
  remote: Remote;
  memory: RemoteMemory;
  keyring?: Keyring;
}

export interface Outcome {
  /** Lines that the remote lacked, and lines that this device lacked. */
  sent: number;
  received: number;
  unreadable: Unreadable[];
}

export function syncRound(connection: Connection, job: Job = UNWATCHED): Promise<Outcome> {
  return new Round(connection, job).run();
}

class Round {
  private readonly outcome: Outcome = { sent: 0, received: 0, unreadable: [] };
  private segments: RemoteFile[] = [];
  /** Damaged segments whose lines this device holds: they go once those are sent again. */
  private torn: string[] = [];
  /** The state that each segment was committed to in this round. */
  private readonly readInto = new Map<string, State["era"]>();
  private key?: string;
  /** A download that failed stops no other, and fails the round at its end. */
  private failure?: unknown;

  constructor(
    private readonly connection: Connection,
    private readonly job: Job,
  ) {}

  async run(): Promise<Outcome> {
    for (let pass = 1; pass <= PASSES; pass++) {
      this.failure = undefined;
      const sawAll = await this.receive();
      // A segment that vanished was replaced, and the next listing shows by what.
      if (!sawAll && pass < PASSES / 2) continue;
      const finished = await this.send();
      if (this.failure) throw this.failure;
      const { ledger, remote, memory } = this.connection;
      // Such a remote names its files itself, and only one that was seen is ever missed.
      if (!finished || (remote.tidiesItself && pass === 1 && this.outcome.sent > 0)) continue;
      Object.assign(memory.known, { syncedAt: ledger.clock.now(), failure: undefined });
      await memory.save();
      return this.outcome;
    }
    throw fault(
      "server",
      "The folder or server does not keep the files that were sent to it, or keeps changing. Try again later.",
    );
  }

  private async receive(): Promise<boolean> {
    const { ledger, remote, memory, keyring } = this.connection;
    const { known } = memory;
    const isNewNote = (record: LogRecord): boolean => record.type === "note" && !ledger.state.has(record);
    this.segments = (await remote.list()).filter(({ name }) => hashInName(name));
    const looks = new Map(this.segments.map((file) => [file.name, lookOf(file)]));
    const downloaded = new Map<string, Uint8Array | null>();
    this.key = await unlock(this.segments, memory, keyring, async (file) => {
      downloaded.set(file.name, await this.download(file));
      return downloaded.get(file.name) ?? null;
    });

    const intruders = memory.intruders(this.segments);
    const changed = Object.keys(known.seen).filter((name) => known.seen[name].look !== looks.get(name));
    known.unsure = [
      ...known.unsure.filter((name) => !looks.has(name)).slice(-UNLISTED_KEPT),
      ...[...known.unsure, ...changed].filter((name) => looks.has(name)),
    ];
    await memory.forget(changed);

    const unseen = this.segments.filter(({ name }) => !known.seen[name] && !intruders.has(name));
    const flawed = [...intruders].map((name): Unreadable => ({ name, flaw: "plain" }));
    const heldHere = new Set([...known.unsure, ...Object.keys(known.seen)].map(hashInName));
    const isTorn = ({ name, flaw }: Unreadable): boolean =>
      flaw === "damaged" && heldHere.has(hashInName(name));
    const mayHide = (file: Unreadable): boolean =>
      ["damaged", "newer"].includes(file.flaw) && !isTorn(file) && !known.givenUp?.includes(file.name);
    let batch: (Opened & { file: RemoteFile })[] = [];
    let sawAll = true;
    for (let from = 0; from < unseen.length; from += AT_ONCE) {
      this.step("Receiving", from, unseen.length);
      const files = unseen.slice(from, from + AT_ONCE);
      const answers = await Promise.allSettled(
        files.map((file) => downloaded.get(file.name) ?? this.download(file)),
      );
      for (const [index, answer] of answers.entries()) {
        const file = files[index];
        if (answer.status === "rejected") this.failure = answer.reason;
        else if (answer.value === null) sawAll = false;
        else {
          const opened = await openSegment(file.name, answer.value, keyring);
          if (opened.flaw) flawed.push({ name: file.name, flaw: opened.flaw });
          batch.push({ ...opened, file });
        }
      }
      const isCutOff = files.length === AT_ONCE && answers.every(({ status }) => status === "rejected");
      const lines = batch.reduce((sum, { records }) => sum + records.length, 0);
      const isLast = from + AT_ONCE >= unseen.length;
      if (isCutOff || lines >= LINES_PER_COMMIT || isLast) {
        // A note may come without the mark that hides it.
        const isAll = isLast && sawAll && !this.failure && !flawed.some(mayHide);
        if (!isAll && batch.some(({ records }) => records.some(isNewNote))) await memory.setPartlyRead(true);
        await this.commit(batch);
        batch = [];
      }
      if (isCutOff) throw this.failure;
    }

    // A whole copy may have come with a damaged one.
    for (const name of Object.keys(known.seen)) heldHere.add(hashInName(name));
    const isPartly = flawed.some(mayHide);
    if (isPartly || (sawAll && !this.failure)) await memory.setPartlyRead(isPartly);
    this.torn = flawed.filter(isTorn).map(({ name }) => name);
    this.outcome.unreadable = flawed.filter((file) => !isTorn(file));
    known.unreadable = this.outcome.unreadable;
    await memory.save();
    return sawAll;
  }

  private async download({ name, size = 0 }: RemoteFile): Promise<Uint8Array | null> {
    const { remote } = this.connection;
    return size > MAX_BYTES && !remote.tidiesItself ? new Uint8Array() : remote.get(name);
  }

  private async commit(batch: (Opened & { file: RemoteFile })[]): Promise<void> {
    const { ledger, memory } = this.connection;
    const offered = new Map(batch.flatMap(({ records }) => records).map((record) => [record.line, record]));
    if (offered.size > 0) {
      const { records } = await ledger.merge(offered.values());
      // The commit may add marks of its own.
      const taken = records.filter(({ id, line }) => offered.has(line) || ledger.state.erasures.has(id));
      const received = new Set(taken.map(({ line }) => line)).size;
      this.outcome.received += received;
      memory.known.linesHeld += received;
    }
    const whole = batch.filter(({ flaw }) => !flaw);
    for (const { file } of whole) this.readInto.set(file.name, ledger.state.era);
    await memory.see(
      whole.map(({ file, key, records }) => ({
        file,
        key,
        prints: fingerprintsOf(records.map(({ line }) => line)),
      })),
    );
  }

  /** False if the round must look again. */
  private async send(): Promise<boolean> {
    const { ledger, remote, memory } = this.connection;
    // Another tab may have committed what `memory` names.
    await ledger.catchUp();
    const { extent, state } = ledger;
    const key = await this.keyToWriteWith();
    const keys = Object.keys(memory.known.seen).map((name) => memory.keyOf(name));
    const isUnbound = key !== undefined && !keys.includes(key);
    const isTidy = !isUnbound && keys.every((used) => used === key) && this.torn.length === 0;
    if (isTidy && memory.isInStep(ledger)) return true;

    const [index, { era }] = [lineIndexOf(state), state];
    await index.catchUp(this.job);
    const held = await this.heldIn(index, era, key);
    if (!held) return false;
    // Other devices would get notes without the marks that hide them.
    if (ledger.store.losses?.list().length)
      throw refusal(
        "StorageUnavailable",
        "Nothing was sent, because part of this log is damaged or missing. Run carryover repair.",
      );
    const plan = planRound(index, held, !remote.tidiesItself);
    // An empty segment carries the key too, so that the next device's passphrase can be checked.
    if (isUnbound && plan.writes.length === 0) plan.writes.push([]);
    if (!(await this.upload(plan, key, () => ledger.state.era === era))) return false;
    if (!remote.tidiesItself) await this.remove([...plan.replaced, ...this.torn]);
    for (const name of plan.replaced) index.contents.delete(name);
    Object.assign(memory.known, { inStepAt: extent, linesHeld: index.size });
    return true;
  }

  /** Devices that began at once made a key each. All settle on the least. */
  private async keyToWriteWith(): Promise<string | undefined> {
    const { memory, keyring } = this.connection;
    if (!keyring) return undefined;
    const inUse = new Set(Object.keys(memory.known.seen).flatMap((name) => memory.keyOf(name) ?? []));
    for (const key of [...inUse].sort()) if (await keyring.opens(key)) return key;
    return this.key ?? keyring.firstKey();
  }

  /** Undefined if a segment must be read again. */
  private async heldIn(
    index: LineIndex,
    era: State["era"],
    key: string | undefined,
  ): Promise<Held[] | undefined> {
    const { memory } = this.connection;
    const held: Held[] = [];
    const unknown: string[] = [];
    for (const { name, size = 0 } of this.segments.filter(({ name }) => memory.known.seen[name])) {
      const prints = index.contents.has(name) ? undefined : await memory.fingerprints(name);
      if (prints) index.contents.set(name, index.find(prints));
      const contents = index.contents.get(name);
      if (!contents) memory.known.unsure.push(name);
      // Only a commit tells an erased line from a lost one: it takes back all that no stub forbids.
      if (!contents || (contents.holdsMore && this.readInto.get(name) !== era)) unknown.push(name);
      else {
        const { places, holdsMore } = contents;
        held.push({ name, size, places, holdsErased: holdsMore, needsKey: memory.keyOf(name) !== key });
      }
    }
    for (const name of unknown) index.contents.delete(name);
    await memory.forget(unknown);
    return unknown.length === 0 ? held : undefined;
  }

  /** True once every new segment was listed and read back whole. */
  private async upload(
    { writes, lacking }: Plan,
    key: string | undefined,
    nothingErased: () => boolean,
  ): Promise<boolean> {
    const { ledger, remote, memory, keyring } = this.connection;
    if (writes.length === 0) return true;
    const lock = keyring && key ? { keyring, key } : undefined;
    const written: { name: string; prints: Uint32Array }[] = [];
    // A plan lists the lacking lines first.
    let unsent = lacking;
    for (const lines of writes) {
      this.step("Sending", written.length, writes.length);
      const { name, bytes } = await sealSegment(lines, ledger.random, lock);
      if (!remote.tidiesItself) memory.known.unsure.push(name);
      await memory.save();
      if (!nothingErased()) return false;
      await remote.put(name, bytes);
      written.push({ name, prints: fingerprintsOf(lines) });
      this.outcome.sent += Math.min(unsent, lines.length);
      unsent = Math.max(0, unsent - lines.length);
    }
    if (remote.tidiesItself) return true;
    const listed = new Map((await remote.list()).map((file) => [file.name, file]));
    const whole: Parameters<RemoteMemory["see"]>[0] = [];
    for (const [index, { name, prints }] of written.entries()) {
      this.step("Checking", index, written.length);
      const file = listed.get(name);
      // Read after the listing, so that any later damage shows as a change.
      const stored = file && (await remote.get(name));
      if (stored && isIntact(name, stored)) whole.push({ file, key, prints });
    }
    await memory.see(whole);
    return whole.length === written.length;
  }

  private async remove(names: string[]): Promise<void> {
    const { remote, memory } = this.connection;
    for (let from = 0; from < names.length; from += AT_ONCE) {
      this.step("Tidying", from, names.length);
      const answers = await Promise.allSettled(
        names.slice(from, from + AT_ONCE).map((name) => remote.delete(name)),
      );
      for (const answer of answers) if (answer.status === "rejected") throw answer.reason;
    }
    memory.known.unsure = memory.known.unsure.filter((name) => !names.includes(name));
    await memory.forget(names);
  }

  private step(step: string, done: number, total: number): void {
    stopIfCancelled(this.job);
    this.job.progress(step, done, total);
  }
}

/** A page that keeps in step with the home folder of the command that serves it, beside its own remote. */

import { UNWATCHED } from "../../jobs/slices.ts";
import { hashOf } from "../../log/format/ids.ts";
import type { Cursor, ModelFiles } from "../../platform/ports.ts";
import type { Model } from "../../search/meaning/chosen-model.ts";
import { recordCopy } from "../copies.ts";
import { RemoteMemory } from "../engine/memory.ts";
import { type Failure, failureOf, fault } from "../remotes/remote.ts";
import { type Pace, type RoundResult, Schedule } from "../schedule.ts";
import { SETTING_KEYS } from "../setting-keys.ts";
import type { SyncHost } from "../syncer.ts";
import { type HomeRoute, homeRoute } from "./route.ts";
import { TakenBack } from "./taken-back.ts";

/** A look is one small request on this computer. One that stayed open would use up the browser's few connections. */
const PACE: Pace = { afterChange: 100, poll: 600, firstRetry: 1000, lastRetry: 4000 };
const SENDINGS = 3;
const REPAIR = "This browser cannot mend your agents' folder. Run carryover repair.";

interface Pairing {
  /** Unpairing drops only this: the agents keep their copy, and the page must not pretend otherwise. */
  token?: string;
  /** How much of this log the home folder was last seen to hold. */
  shared?: Cursor;
  /** The home folder's path. */
  place: string;
}

export interface HomeStatus {
  place: string;
  isPaired: boolean;
  /** Something was corrected, hidden, retracted or erased here, and cannot reach the agents just now. */
  unfinished: boolean;
  /** Changes that the home folder lacks. */
  waiting: number;
  failure?: Failure;
  /** The names of files there that cannot be read. */
  unreadable: string[];
}

export class PairedHome {
  readonly schedule: Schedule;
  private failure?: Failure;
  /** Both sides, as they were before the last good round. */
  private lastLook?: string;
  /** Both sides, as they were when all that this page has did not mend the home folder. */
  private damaged?: { look: string; error: Error };
  private takenBack?: TakenBack;

  constructor(private readonly host: SyncHost) {
    this.schedule = new Schedule(host.timers, () => this.look(), PACE);
  }

  async describe(token: string): Promise<{ place: string; isPaired: boolean }> {
    const place = await this.routeOf(token).json<string>("place");
    return { place, isPaired: (await this.pairing())?.token === token };
  }

  /** Null ends it, and the notes stay on both sides. Null again forgets that folder. Gives the token before. */
  async pair(token: string | null): Promise<string | null> {
    const { local } = this.host.platform.store;
    const next = token === null ? undefined : { token, place: (await this.describe(token)).place };
    const before = await this.inTurn(async () => {
      const before = await this.pairing();
      if (before?.token) await (await this.memoryOf(before.token)).forgetSegments();
      const kept = next ? { ...before, ...next } : before?.token && { ...before, token: undefined };
      await (kept ? local.set(SETTING_KEYS.home, kept) : local.delete(SETTING_KEYS.home));
      [this.failure, this.lastLook] = [undefined, undefined];
      return before?.token ?? null;
    });
    this.host.statusChanged("sync");
    this.schedule.now();
    return before;
  }

  /** One of the host's questions. Unpaired, it gives nothing. */
  async ask<T>(question: string, input?: unknown): Promise<T | undefined> {
    const token = (await this.pairing())?.token;
    return token ? this.routeOf(token).json<T>(question, input) : undefined;
  }

  /** Undefined if the home has no model, or cannot hand it over whole. */
  async model(): Promise<{ files: ModelFiles; name: string } | undefined> {
    const model = await this.ask<Model | null>("model").catch(() => null);
    if (!model) return undefined;
    const [route, files] = [this.routeOf((await this.pairing())?.token ?? ""), {} as ModelFiles];
    for (const part of Object.keys(model.hashes) as (keyof ModelFiles)[]) {
      files[part] = new Blob([((await route.bytes(`model/${part}`)) ?? "") as BlobPart]);
      if ((await this.host.platform.sha256(files[part])) !== model.hashes[part]) return undefined;
    }
    return { files, name: model.name };
  }

  async status(): Promise<HomeStatus | undefined> {
    const pairing = await this.pairing();
    if (!pairing) return undefined;
    const { place, token, shared } = pairing;
    const memory = token ? await this.memoryOf(token) : undefined;
    const waiting = memory?.waiting(this.host.ledger) ?? 0;
    const isCutOff = !token || this.failure !== undefined;
    return {
      place,
      isPaired: token !== undefined,
      unfinished: isCutOff && (shared ? await this.isTakenBack(shared) : waiting > 0),
      waiting,
      failure: this.failure,
      unreadable: memory?.known.unreadable.map(({ name }) => name) ?? [],
    };
  }

  private isTakenBack(since: Cursor): Promise<boolean> {
    if (!this.takenBack || JSON.stringify(this.takenBack.since) !== JSON.stringify(since))
      this.takenBack = new TakenBack(since);
    return this.takenBack.isAny(this.host.platform.store);
  }

  private async look(): Promise<RoundResult> {
    const [failedBefore, lookBefore] = [this.failure?.message, this.lastLook];
    try {
      const token = (await this.pairing())?.token;
      if (!token) return "idle";
      await this.host.opened();
      const remote = this.routeOf(token);
      const look = JSON.stringify([await remote.list(), this.host.ledger.extent]);
      if (look === this.damaged?.look) throw this.damaged.error;
      const isDue = look !== this.lastLook || this.damaged !== undefined;
      const hasSent = isDue && (await this.round(token, remote, look));
      // A folder that is put back as it was before the sending must not look unchanged.
      [this.failure, this.lastLook] = [undefined, hasSent ? `sent ${look}` : look];
    } catch (error) {
      this.failure = failureOf(error);
    }
    if (failedBefore !== this.failure?.message || lookBefore !== this.lastLook)
      this.host.statusChanged("sync");
    return this.failure ? "failed" : "done";
  }

  /** Says whether it sent anything. */
  private round(token: string, remote: HomeRoute, look: string): Promise<boolean> {
    return this.inTurn(async () => {
      const [{ ledger, platform }, pairing] = [this.host, await this.pairing()];
      // It may have been unpaired while this waited for its turn.
      if (pairing?.token !== token) return false;
      const [{ syncRound }, memory] = [await import("../connection.ts"), await this.memoryOf(token)];
      const before = ledger.extent;
      // Lines count as shared only once they are read back: the folder may have been restored or emptied.
      for (let sending = 0; sending < SENDINGS; sending++) {
        const shared = ledger.position;
        const { sent } = await syncRound({ ledger, remote, memory }, UNWATCHED);
        const damage = await remote.json<string | null>("damage");
        this.damaged = damage ? { look, error: fault("server", `${damage} ${REPAIR}`) } : undefined;
        if (sent === 0 && !damage) {
          await platform.store.local.set(SETTING_KEYS.home, { ...pairing, shared });
          await recordCopy(ledger, "sync", memory.known.inStepAt);
          return sending > 0;
        }
        memory.known.inStepAt = undefined;
        await memory.save();
        if (this.damaged) throw this.damaged.error;
      }
      // Otherwise more was written meanwhile, and the next look goes on.
      if (ledger.extent === before)
        throw fault("server", "Your agents' folder does not keep what is sent to it. Run carryover status.");
      return true;
    });
  }

  private routeOf(token: string): HomeRoute {
    return homeRoute(this.host.platform.network.origin ?? "", token);
  }

  private memoryOf(token: string): Promise<RemoteMemory> {
    return RemoteMemory.load(this.host.platform.store.local, `home:${hashOf([token], 16)}`);
  }

  private pairing(): Promise<Pairing | undefined> {
    return this.host.platform.store.local.get(SETTING_KEYS.home);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.host.platform.lock("carryover-home", work);
  }
}

/** A page that keeps in step with the home folder of the command that serves it, beside its own remote. */
import { UNWATCHED } from "../../jobs/slices.ts";
import { hashOf } from "../../log/format/ids.ts";
import { extentOf } from "../engine/extent.ts";
import { RemoteMemory } from "../engine/memory.ts";
import { type Failure, failureOf } from "../remotes/remote.ts";
import { type Pace, type RoundResult, Schedule } from "../schedule.ts";
import { SETTING_KEYS } from "../setting-keys.ts";
import type { SyncHost, SyncListeners } from "../syncer.ts";
import { type HomeRoute, homeRoute } from "./route.ts";

/** A look is one small request on this computer. One that stayed open would use up the browser's few connections. */
const PACE: Pace = { afterChange: 100, poll: 600, firstRetry: 1000, lastRetry: 4000 };

interface Pairing {
  token: string;
  /** The home folder's path. */
  place: string;
}

export interface HomeStatus {
  place: string;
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

  constructor(
    private readonly host: SyncHost,
    private readonly listeners: SyncListeners,
  ) {
    this.schedule = new Schedule(host.timers, () => this.look(), PACE);
  }

  async describe(token: string): Promise<{ place: string; isPaired: boolean }> {
    const place = await this.routeOf(token).json<string>("place");
    return { place, isPaired: (await this.pairing())?.token === token };
  }

  /** Null ends it, and the notes stay on both sides. Gives the token before. */
  async pair(token: string | null): Promise<string | null> {
    const { local } = this.host.platform.store;
    const next = token === null ? undefined : { token, place: (await this.describe(token)).place };
    const before = await this.inTurn(async () => {
      const before = await this.pairing();
      if (before) await (await this.memoryOf(before)).forgetSegments();
      await (next ? local.set(SETTING_KEYS.home, next) : local.delete(SETTING_KEYS.home));
      [this.failure, this.lastLook] = [undefined, undefined];
      return before?.token ?? null;
    });
    this.listeners.onStatus();
    this.schedule.now();
    return before;
  }

  async given<T>(): Promise<T | undefined> {
    const pairing = await this.pairing();
    return pairing && this.routeOf(pairing.token).json<T>("given");
  }

  async status(): Promise<HomeStatus | undefined> {
    const pairing = await this.pairing();
    if (!pairing) return undefined;
    const memory = await this.memoryOf(pairing);
    return {
      place: pairing.place,
      waiting: memory.waiting(this.host.ledger),
      failure: this.failure,
      unreadable: memory.known.unreadable.map(({ name }) => name),
    };
  }

  private async look(): Promise<RoundResult> {
    const [failedBefore, lookBefore] = [this.failure?.message, this.lastLook];
    try {
      const pairing = await this.pairing();
      if (!pairing) return "idle";
      await this.host.opened();
      const remote = this.routeOf(pairing.token);
      const look = JSON.stringify([await remote.list(), extentOf(this.host.ledger)]);
      if (look !== this.lastLook) await this.round(pairing, remote);
      [this.failure, this.lastLook] = [undefined, look];
    } catch (error) {
      this.failure = failureOf(error);
    }
    if (failedBefore !== this.failure?.message || lookBefore !== this.lastLook) this.listeners.onStatus();
    return this.failure ? "failed" : "done";
  }

  private round(pairing: Pairing, remote: HomeRoute): Promise<void> {
    return this.inTurn(async () => {
      // It may have been unpaired while this waited for its turn.
      if ((await this.pairing())?.token !== pairing.token) return;
      const [{ syncRound }, memory] = [await import("../connection.ts"), await this.memoryOf(pairing)];
      await syncRound({ ledger: this.host.ledger, remote, memory }, UNWATCHED);
      await this.listeners.onCopied(memory.known.inStepAt);
    });
  }

  private routeOf(token: string): HomeRoute {
    return homeRoute(this.host.platform.network.origin ?? "", token);
  }

  private memoryOf({ token }: Pairing): Promise<RemoteMemory> {
    return RemoteMemory.load(this.host.platform.store.local, `home:${hashOf([token], 16)}`);
  }

  private pairing(): Promise<Pairing | undefined> {
    return this.host.platform.store.local.get(SETTING_KEYS.home);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.host.platform.lock("carryover-home", work);
  }
}

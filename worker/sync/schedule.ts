/** When rounds run: soon after a cause, one at a time, and ever more rarely while they fail. */
import type { Timers } from "../jobs/timers.ts";

/** The name of the job under which rounds run. */
export const ROUND = "sync-round";

/** In milliseconds. */
export interface Pace {
  /** A burst of changes becomes one segment. */
  afterChange: number;
  /** How often to look for other devices' notes. */
  poll: number;
  firstRetry: number;
  lastRetry: number;
}

const OVER_THE_NETWORK: Pace = { afterChange: 1500, poll: 60_000, firstRetry: 5000, lastRetry: 15 * 60_000 };
/** Switching windows back and forth is no reason to ask again each time. */
const BETWEEN_WAKES = 3000;

/**
 * `refused`: only the person can mend it, and a server may lock an account that keeps trying.
 * `idle`: there is nothing to look at until the next cause.
 */
export type RoundResult = "done" | "idle" | "failed" | "refused";

/** It reads no clock, which may jump when the device wakes. */
export class Schedule {
  /** By their waits. The first to end starts the round, so steady typing cannot starve it. */
  private readonly waits = new Map<number, () => void>();
  private failures = 0;
  private result: RoundResult = "done";
  private hasMissedChange = false;
  /** While a round runs: the shortest wait that was asked for meanwhile. */
  private wanted?: number;
  private rest?: { isWoken: boolean };

  /** `round` never rejects. */
  constructor(
    private readonly timers: Timers,
    private readonly round: () => Promise<RoundResult>,
    private readonly pace = OVER_THE_NETWORK,
  ) {}

  /** At start, on connecting and on coming online. */
  now(): void {
    this.failures = 0;
    // What was asked for before the timers started never ends.
    this.callOff();
    this.within(0);
  }

  changed(): void {
    this.hasMissedChange = this.failures > 0;
    if (!this.hasMissedChange) this.within(this.pace.afterChange);
  }

  /** The window got the focus. */
  woke(): void {
    if (this.result === "refused") return;
    if (this.rest) this.rest.isWoken = true;
    else this.within(0);
  }

  /** Also for a round that the person started. */
  ended(result: RoundResult): void {
    if (result === "idle") return;
    const { poll, firstRetry, lastRetry } = this.pace;
    [this.result, this.failures] = [result, result === "done" ? 0 : this.failures + 1];
    const retry = result === "refused" ? lastRetry : firstRetry * 2 ** (this.failures - 1);
    this.within(result === "done" ? poll : Math.min(retry, lastRetry));
    if (this.hasMissedChange) this.changed();
  }

  private within(wait: number): void {
    if (this.wanted !== undefined) this.wanted = Math.min(this.wanted, wait);
    else if (!this.waits.has(wait))
      this.waits.set(
        wait,
        this.timers.after(wait, () => this.run()),
      );
  }

  private callOff(): void {
    for (const callOff of this.waits.values()) callOff();
    this.waits.clear();
  }

  private async run(): Promise<void> {
    this.callOff();
    [this.wanted, this.rest] = [this.pace.poll, undefined];
    const result = await this.round();
    const [wanted, rest] = [this.wanted, { isWoken: false }];
    [this.wanted, this.rest] = [undefined, rest];
    this.ended(result);
    if (result === "done" || wanted === 0) this.within(wanted);
    this.timers.after(BETWEEN_WAKES, () => {
      if (this.rest !== rest) return;
      this.rest = undefined;
      if (rest.isWoken) this.within(0);
    });
  }
}

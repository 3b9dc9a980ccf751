import type { Timers } from "../jobs/timers.ts";
import type { Ledger } from "../log/ledger.ts";
import type { View } from "../log/state/view.ts";
import type { Platform } from "../platform/ports.ts";

/** What meaning and patterns need of a notebook, besides its state. */
export interface Host {
  ledger: Ledger;
  platform: Platform;
  timers: Timers;
  emit(event: { type: "status"; of: string }): void;
}

export interface HostedView extends View {
  /** Without one, only words are searched. */
  host?: Host;
}

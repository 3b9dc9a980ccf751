/** Ties each state to its notebook, so that whoever holds a view can search it. This much is in the first load. */
import type { Timers } from "../jobs/timers.ts";
import type { Ledger } from "../log/ledger.ts";
import type { State } from "../log/state/state.ts";
import type { Platform } from "../platform/ports.ts";

export interface Host {
  ledger: Ledger;
  platform: Platform;
  timers: Timers;
  emit(event: { type: "status"; of: string }): void;
}

const hosts = new WeakMap<State, Host>();

export function hostSearches(host: Host): void {
  const tie = (): unknown => hosts.set(host.ledger.state, host);
  tie();
  host.ledger.onChange(tie);
}

export function hostOf(state: State): Host {
  return hosts.get(state.present ?? state) as Host;
}

/** Opening a notebook, the work that goes on by itself, and closing it. */
import { checkpointOnClosing, keepCheckpointed } from "./checkpoints.ts";
import type { Core, NotebookEvent } from "./core.ts";
import { keepSweeping } from "./decay.ts";
import { keepReserve } from "./erasing.ts";
import { keepEmbedded } from "./meaning.ts";
import { keepSyncing } from "./sync.ts";

export interface Lifecycle {
  /** Resolves once the log is in memory. Calls wait for that by themselves. */
  opened(): Promise<void>;
  /** Takes in what other instances wrote, now. A started notebook also does so by itself, soon after. */
  catchUp(): Promise<void>;
  /** For a host that stays up: begins the work that goes on by itself, such as sweeps and sync. */
  start(): Promise<void>;
  /** Ends that work, waits for the commits under way, and saves the checkpoint if that is due. */
  close(): Promise<void>;
  subscribe(listener: (event: NotebookEvent) => void): Promise<void>;
  cancel(job: string): Promise<void>;
}

export function lifecycleOf(core: Core): Lifecycle {
  const catchUp = (): Promise<void> => core.opened().then(() => core.ledger.catchUp());
  let stopListening: (() => void) | undefined;
  return {
    opened: () => core.opened(),
    catchUp,
    async start() {
      if (stopListening) return;
      core.timers.start();
      stopListening = core.platform.peers.listen((news) => {
        if (news === "outdated") core.emit({ type: "outdated" });
        // A failure here shows again, with its message, on the next write.
        else catchUp().catch(() => {});
      });
      for (const routine of [keepSweeping, keepSyncing, keepCheckpointed, keepEmbedded, keepReserve])
        routine(core);
      // Now, so that a save needs no network where there is no service worker.
      import("../notes/gate/gate.ts").then(({ loadGate }) => loadGate()).catch(() => {});
      // After a failure the next start tries again.
      import("./stored-secrets.ts").then((loaded) => loaded.holdStoredSecrets(core)).catch(() => {});
    },
    async close() {
      stopListening?.();
      core.timers.stop();
      await core.ledger.settled();
      // It is only a cache.
      await checkpointOnClosing(core).catch(() => {});
    },
    subscribe: async (listener) => core.subscribe(listener),
    cancel: async (job) => core.cancel(job),
  };
}

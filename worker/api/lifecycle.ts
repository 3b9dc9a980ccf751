/** Opening a notebook, the work that goes on by itself, and closing it. */
import { call } from "./call.ts";
import { checkpointOnClosing, keepCheckpointed } from "./checkpoints.ts";
import type { Core, NotebookEvent } from "./core.ts";
import { keepSweeping } from "./decay.ts";
import { keepReserve } from "./erasing.ts";
import { keepEmbedded } from "./meaning.ts";
import { opaque, text } from "./schemas.ts";
import { keepSyncing } from "./sync.ts";

/** Of each started notebook: what ends its listening to other instances. */
const started = new WeakMap<Core, () => void>();

export const lifecycleCalls = {
  /** Resolves once the log is in memory. Calls wait for that by themselves. */
  opened: call([], (core) => core.opened()),
  /** Takes in what other instances wrote, now. A started notebook also does so by itself, soon after. */
  catchUp: call([], catchUp),
  /** For a host that stays up: begins the work that goes on by itself, such as sweeps and sync. */
  start: call([], (core): void => {
    if (started.has(core)) return;
    core.timers.start();
    const stopListening = core.platform.peers.listen((news) => {
      if (news === "outdated") core.emit({ type: "outdated" });
      // A failure here shows again, with its message, on the next write.
      else catchUp(core).catch(() => {});
    });
    started.set(core, stopListening);
    for (const routine of [keepSweeping, keepSyncing, keepCheckpointed, keepEmbedded, keepReserve])
      routine(core);
    // Now, so that a save needs no network where there is no service worker.
    import("../notes/gate/gate.ts").then(({ loadGate }) => loadGate()).catch(() => {});
    // After a failure the next start tries again.
    import("./stored-secrets.ts").then((loaded) => loaded.holdStoredSecrets(core)).catch(() => {});
  }),
  /** Ends that work, waits for the commits under way, and saves the checkpoint if that is due. */
  close: call([], async (core): Promise<void> => {
    started.get(core)?.();
    core.timers.stop();
    await core.ledger.settled();
    // It is only a cache.
    await checkpointOnClosing(core).catch(() => {});
  }),
  subscribe: call([opaque<(event: NotebookEvent) => void>()], (core, listener) => core.subscribe(listener)),
  cancel: call([text("job")], (core, job) => core.cancel(job)),
};

function catchUp(core: Core): Promise<void> {
  return core.opened().then(() => core.ledger.catchUp());
}

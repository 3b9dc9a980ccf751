/** The only door to the core. */
import { activityCalls } from "./api/activity.ts";
import { agentCalls } from "./api/agents.ts";
import { type Bound, bind } from "./api/call.ts";
import { checkpointOnClosing, keepCheckpointed } from "./api/checkpoints.ts";
import { contextCalls } from "./api/context.ts";
import { Core, type NotebookEvent } from "./api/core.ts";
import { keepSweeping } from "./api/decay.ts";
import { editCalls } from "./api/edits.ts";
import { erasingCalls, keepReserve } from "./api/erasing.ts";
import { exportCalls } from "./api/exports.ts";
import { importCalls } from "./api/imports.ts";
import { journalCalls } from "./api/journal.ts";
import { keepEmbedded } from "./api/meaning.ts";
import { noteCalls } from "./api/notes.ts";
import { projectCalls } from "./api/projects.ts";
import { recallCalls } from "./api/recall.ts";
import { replyCalls } from "./api/replies.ts";
import { reviewCalls } from "./api/review.ts";
import { keepSyncing, syncCalls } from "./api/sync.ts";
import { toolCalls } from "./api/tools.ts";
import { treeCalls } from "./api/tree.ts";
import type { Platform } from "./platform/ports.ts";

/** Every call. Those in api/scripting.ts are the ones promised to scripts. */
const CALLS = {
  ...noteCalls,
  ...journalCalls,
  ...editCalls,
  ...projectCalls,
  ...recallCalls,
  ...treeCalls,
  ...contextCalls,
  ...replyCalls,
  ...agentCalls,
  ...toolCalls,
  ...activityCalls,
  ...reviewCalls,
  ...importCalls,
  ...exportCalls,
  ...syncCalls,
  ...erasingCalls,
};

export type Notebook = Bound<typeof CALLS> & Lifecycle;

interface Lifecycle {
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

/** Reads nothing and starts no timer until it is called. */
export function openNotebook(platform: Platform): Notebook {
  return notebookOf(new Core(platform));
}

export function notebookOf(core: Core): Notebook {
  const catchUp = (): Promise<void> => core.opened().then(() => core.ledger.catchUp());
  let stopListening: (() => void) | undefined;
  return {
    ...bind(core, CALLS),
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
      // After a failure the next start tries again.
      import("./api/stored-secrets.ts").then((loaded) => loaded.holdStoredSecrets(core)).catch(() => {});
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

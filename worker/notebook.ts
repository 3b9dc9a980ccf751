/** The only door to the core. */

import { activityCalls } from "./api/activity.ts";
import { agentCalls } from "./api/agents.ts";
import { type Bound, bind, onDemand } from "./api/call.ts";
import { Core } from "./api/core.ts";
import { decayCalls } from "./api/decay.ts";
import { editCalls } from "./api/edits.ts";
import { erasingCalls } from "./api/erasing.ts";
import { exportCalls } from "./api/exports.ts";
import { importCalls } from "./api/imports.ts";
import { journalCalls } from "./api/journal.ts";
import { lifecycleCalls } from "./api/lifecycle.ts";
import { meaningCalls } from "./api/meaning.ts";
import { noteCalls } from "./api/notes.ts";
import { projectCalls } from "./api/projects.ts";
import { reviewCalls } from "./api/review.ts";
import { syncCalls } from "./api/sync.ts";
import { toolCalls } from "./api/tools.ts";
import type { Platform } from "./platform/ports.ts";

/** Every call. Those in api/scripting.ts are the ones promised to scripts. */
const CALLS = {
  ...lifecycleCalls,
  ...noteCalls,
  ...journalCalls,
  ...editCalls,
  ...projectCalls,
  ...decayCalls,
  ...meaningCalls,
  ...agentCalls,
  ...toolCalls,
  ...activityCalls,
  ...reviewCalls,
  ...importCalls,
  ...exportCalls,
  ...syncCalls,
  ...erasingCalls,
  ...onDemand(() => import("./api/recall.ts"), ["recall", "search", "nearest"]),
  ...onDemand(() => import("./api/tree.ts"), ["cover", "zoom", "periods", "writeSummary", "discardSummary"]),
  ...onDemand(
    () => import("./api/context.ts"),
    ["context", "contextPreview", "contextChanges", "summaryPrompt", "recordCopy", "handedOut"],
  ),
  ...onDemand(
    () => import("./api/replies.ts"),
    ["acceptReply", "applyReply", "applyReplyAs", "holdsReply", "replyDiff", "replyAnswer"],
  ),
  ...onDemand(() => import("./api/repair.ts"), ["checkLog", "repairLog", "releaseRepaired"]),
  ...onDemand(() => import("./api/repository.ts"), ["checkRepository", "shareNotes"]),
  ...onDemand(() => import("./api/tools/giving.ts"), ["atMoment", "printed", "relevant"]),
  ...onDemand(() => import("./api/tools/projects.ts"), ["projectOf", "enterProject", "linkCheckout"]),
};

export type Notebook = Bound<typeof CALLS>;

/** Reads nothing and starts no timer until it is called. */
export function openNotebook(platform: Platform): Notebook {
  return notebookOf(new Core(platform));
}

export function notebookOf(core: Core): Notebook {
  return bind(core, CALLS);
}

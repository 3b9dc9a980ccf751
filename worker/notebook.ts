/** The only door to the core. */
import { activityCalls } from "./api/activity.ts";
import { agentCalls } from "./api/agents.ts";
import { type Bound, bind } from "./api/call.ts";
import { contextCalls } from "./api/context.ts";
import { Core } from "./api/core.ts";
import { editCalls } from "./api/edits.ts";
import { erasingCalls } from "./api/erasing.ts";
import { exportCalls } from "./api/exports.ts";
import { importCalls } from "./api/imports.ts";
import { journalCalls } from "./api/journal.ts";
import { type Lifecycle, lifecycleOf } from "./api/lifecycle.ts";
import { noteCalls } from "./api/notes.ts";
import { projectCalls } from "./api/projects.ts";
import { recallCalls } from "./api/recall.ts";
import { replyCalls } from "./api/replies.ts";
import { reviewCalls } from "./api/review.ts";
import { syncCalls } from "./api/sync.ts";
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

/** Reads nothing and starts no timer until it is called. */
export function openNotebook(platform: Platform): Notebook {
  return notebookOf(new Core(platform));
}

export function notebookOf(core: Core): Notebook {
  return { ...bind(core, CALLS), ...lifecycleOf(core) };
}

import { type AgentCalls, agentCalls } from "./api/agents.ts";
import { type ContextCalls, contextCalls } from "./api/context.ts";
import type { Core, NotebookEvent } from "./api/core.ts";
import { type EditCalls, editCalls } from "./api/edits.ts";
import { type ErasingCalls, erasingCalls } from "./api/erasing.ts";
import { type ExportCalls, exportCalls } from "./api/exports.ts";
import { type ImportCalls, importCalls } from "./api/imports.ts";
import { type JournalCalls, journalCalls } from "./api/journal.ts";
import { type NoteCalls, noteCalls } from "./api/notes.ts";
import { type ProjectCalls, projectCalls } from "./api/projects.ts";
import { type RecallCalls, recallCalls } from "./api/recall.ts";
import { type ReplyCalls, replyCalls } from "./api/replies.ts";
import { type ReviewCalls, reviewCalls } from "./api/review.ts";
import { type SyncCalls, syncCalls } from "./api/sync.ts";
import { type TreeCalls, treeCalls } from "./api/tree.ts";

/** Every call that the screens can make. Those in api.ts are the ones promised to scripts. */
export interface Notebook
  extends NoteCalls,
    JournalCalls,
    EditCalls,
    ProjectCalls,
    RecallCalls,
    TreeCalls,
    ContextCalls,
    ReplyCalls,
    AgentCalls,
    ReviewCalls,
    ImportCalls,
    ExportCalls,
    SyncCalls,
    ErasingCalls {
  opened(): Promise<void>;
  subscribe(listener: (event: NotebookEvent) => void): Promise<void>;
  cancel(job: string): Promise<void>;
}

export function notebookOf(core: Core): Notebook {
  return {
    ...noteCalls(core),
    ...journalCalls(core),
    ...editCalls(core),
    ...projectCalls(core),
    ...recallCalls(core),
    ...treeCalls(core),
    ...contextCalls(core),
    ...replyCalls(core),
    ...agentCalls(core),
    ...reviewCalls(core),
    ...importCalls(core),
    ...exportCalls(core),
    ...syncCalls(core),
    ...erasingCalls(core),
    opened: () => core.opened(),
    subscribe: async (listener) => core.subscribe(listener),
    cancel: async (job) => core.cancel(job),
  };
}

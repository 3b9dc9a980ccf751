import type { ContextRequest } from "../context/context.ts";
import type { Handed, HandoffKind } from "../context/handoffs.ts";
import { BUDGET } from "../language/budget.ts";
import { tokenCounter } from "../language/tokens.ts";
import { findNote } from "../log/state/lookup.ts";
import { projectName } from "../log/state/projects.ts";
import type { Scope } from "../notes/note.ts";
import { checkedCount, checkedFlag, checkedOptions, checkedString, invalid } from "./checks.ts";
import type { Core } from "./core.ts";
import type { ContextPreview, Copyable } from "./preview.ts";
import type { Carryover } from "./scripting.ts";

export type ContextOptions = Scope & Partial<ContextRequest>;

export interface BudgetUse {
  budget: number;
  tokens: number;
  parts: { name: string; tokens: number }[];
}

export interface HandedOut {
  /** With the writer's offset. */
  at: string;
  kind: HandoffKind;
  project: string | null;
  /** Its words were in the text; else a summary stood for it. */
  quoted: boolean;
}

export interface ContextCalls extends Pick<Carryover, "context"> {
  contextPreview(o?: ContextOptions): Promise<ContextPreview>;
  /** What changed since the project's context was last copied. Undefined if it never was. */
  contextChanges(o?: ContextOptions): Promise<(Copyable & { count: number; lastCopied: string }) | undefined>;
  /** Asks for those of these blocks, all of one project, that still lack a written summary. */
  summaryPrompt(blockIds: string[]): Promise<Copyable>;
  recordCopy(handed: Handed): Promise<void>;
  /** Latest first. */
  handedOut(noteId: string): Promise<HandedOut[]>;
  /** What fills a context, by section. */
  contextBudget(o?: ContextOptions): Promise<BudgetUse>;
}

const PART_NAMES = { rules: "Rules", facts: "Facts and decisions", state: "In progress", history: "History" };

export function contextCalls(core: Core): ContextCalls {
  async function build(options?: ContextOptions) {
    const request = checkedRequest(options);
    const [{ buildContext }, count] = await Promise.all([import("../context/context.ts"), tokenCounter()]);
    for (;;) {
      const before = core.ledger.state;
      const { view, project = null } = await core.scoped(options);
      const context = await buildContext(view, project, request);
      // An erasure in the meantime leaves a new state, and the old one still holds the text.
      if (core.ledger.state === before) return { view, project, context, count, budget: request.tokens };
    }
  }

  return {
    async context(options) {
      const { rememberUnrecorded } = await import("../context/handoffs.ts");
      const { view, context } = await build(options);
      rememberUnrecorded(view.state, context.handed);
      return { text: context.text, tokens: context.tokens, omitted: context.omitted };
    },

    async contextPreview(options) {
      const { previewOf } = await import("./preview.ts");
      const { view, project, context } = await build(options);
      const preview = previewOf(view, project, context);
      // A copy of the past is no measure of what has changed since.
      return options?.asOf ? { ...preview, handed: { ...preview.handed, kind: "past" } } : preview;
    },

    async contextChanges(options) {
      const request = checkedRequest(options);
      const [{ changesOf, changesText }, { copyable }, count] = await Promise.all([
        import("../context/changes.ts"),
        import("./preview.ts"),
        tokenCounter(),
      ]);
      const { view, project = null } = await core.scoped({ project: options?.project });
      const changes = changesOf(view, project);
      if (!changes) return undefined;
      const text = copyable(changesText(view, project, changes, request, count));
      return { ...text, count: changes.count, lastCopied: changes.lastCopied };
    },

    async summaryPrompt(blockIds) {
      const [{ summaryPrompt }, { copyable }, count] = await Promise.all([
        import("../context/summary-prompt.ts"),
        import("./preview.ts"),
        tokenCounter(),
      ]);
      return copyable(summaryPrompt((await core.scoped()).view, blockIds, count));
    },

    async recordCopy(handed) {
      const { recordHandoff } = await import("../context/handoffs.ts");
      await core.ledger.commit((writer) => recordHandoff(writer, handed));
    },

    async handedOut(noteId) {
      const { handoffsOfNote } = await import("../context/handoffs.ts");
      const { view } = await core.scoped();
      return handoffsOfNote(view, findNote(view.state, noteId)).map(({ handoff, quoted }) => ({
        at: handoff.at,
        kind: handoff.kind,
        project: projectName(view.state, handoff.project),
        quoted,
      }));
    },

    async contextBudget(options) {
      const { context, count, budget } = await build(options);
      const parts = Object.entries(PART_NAMES).map(([section, name]) => {
        const lines = context.lines.filter((line) => line.section === section && line.text !== "");
        return { name, tokens: count(lines.map(({ text }) => `${text}\n`).join("")) };
      });
      const framing = parts.reduce((left, part) => left - part.tokens, context.tokens);
      return { budget, tokens: context.tokens, parts: [...parts, { name: "Framing", tokens: framing }] };
    },
  };
}

function checkedRequest(options?: ContextOptions): ContextRequest {
  const given = checkedOptions(options);
  const tokens = checkedCount("tokens", given.tokens ?? BUDGET.usual, BUDGET.least, BUDGET.most);
  const instructions = checkedFlag("instructions", given.instructions ?? false);
  if (instructions && tokens < BUDGET.forInstructions) {
    throw invalid(
      `Instructions need a budget of ${BUDGET.forInstructions} tokens, and this one is ${tokens}. Raise it, or leave them out.`,
    );
  }
  return { tokens, instructions, query: checkedString("query", given.query ?? "") };
}

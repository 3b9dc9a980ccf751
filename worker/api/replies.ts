/** Taking an agent's reply: its diff, accepting it, and answering what it asks. */

import type { Basis, Shelf } from "../log/format/records.ts";
import { isKeyTaken, projectKey, projectName } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import { viewOf } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Item } from "../replies/item.ts";
import type { Choices, PlannedLine } from "../replies/plan.ts";
import type { Destination } from "../replies/provenance.ts";
import type { Action } from "../replies/step.ts";
import type { Problem, Report } from "../report.ts";
import { checkedOptions, checkedString, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import type { Copyable } from "./preview.ts";
import type { Carryover } from "./scripting.ts";

const LONGEST_PASTE = 5_000_000;

/** Project names. */
export interface ReplyOptions {
  /** Where the reply is expected. Its own project wins, and a difference is named. */
  project?: string | null;
  /** The person's choice, which wins over the reply's own project. */
  into?: string | null;
}

export interface DiffLine extends Pick<PlannedLine, "key" | "status" | "problem" | "remark"> {
  item: Item;
  /** For a `new` line, "Accept all" does the first. */
  actions: Action[];
  targets: Note[];
  /** Of the note that it would write. */
  writes?: { shelf: Shelf; basis?: Basis; project: string | null };
}

export interface DiffBlock {
  project: string | null;
  isNewProject: boolean;
  lines: DiffLine[];
  questions: Item[];
  problems: Problem[];
}

export interface ReplyCalls extends Pick<Carryover, "applyReply"> {
  /** One entry for each reply block in the text. It changes nothing. */
  replyDiff(text: string, o?: ReplyOptions): Promise<DiffBlock[]>;
  /** `changes` counts the lines that did something. */
  acceptReply(
    text: string,
    o?: ReplyOptions & { choices?: Choices },
  ): Promise<Undoable<Report & { changes: number }>>;
  /** The answer to each SEARCH and ZOOM. */
  replyAnswer(text: string, o?: ReplyOptions): Promise<Copyable>;
}

export function replyCalls(core: Core): ReplyCalls {
  const acceptReply: ReplyCalls["acceptReply"] = async (text, options) => {
    checkPaste(text);
    const { choices = {} } = checkedOptions(options);
    const { applyPlan, planReplies } = await import("../replies/plan.ts");
    return core.act((writer) => {
      const view = viewOf(writer.state, core.ledger.clock);
      return applyPlan(writer, planReplies(view, text, destinationOf(view.state, options)), choices);
    });
  };

  return {
    acceptReply,

    async applyReply(text, options) {
      const { result } = await acceptReply(text, { project: checkedOptions(options).project });
      return { added: result.added, known: result.known, problems: result.problems };
    },

    async replyDiff(text, options) {
      checkPaste(text);
      const { planReplies } = await import("../replies/plan.ts");
      const { view } = await core.scoped();
      const { state } = view;
      const present = presenter(view);
      return planReplies(view, text, destinationOf(state, options)).map(
        ({ source, lines, questions, problems }) => ({
          project: projectName(state, source.project),
          isNewProject: source.project !== null && !isKeyTaken(state, source.project),
          questions,
          problems,
          lines: lines.map(({ key, status, problem, remark, item, options, targets }) => {
            const note = options[0]?.notes[0];
            return {
              ...{ key, status, problem, remark, item },
              actions: options.map(({ action }) => action),
              targets: targets.map(present),
              writes: note && {
                shelf: note.shelf ?? "journal",
                basis: note.basis,
                project: projectName(state, note.project ?? null),
              },
            };
          }),
        }),
      );
    },

    async replyAnswer(text, options) {
      checkPaste(text);
      const [{ answerPaste }, { copyable }] = await Promise.all([
        import("../replies/answer.ts"),
        import("./preview.ts"),
      ]);
      for (;;) {
        const { view } = await core.scoped();
        const answer = await answerPaste(view, text, destinationOf(view.state, options));
        // An erasure in the meantime leaves a new state, and the old one still holds the text.
        if (core.ledger.state === view.state) return copyable(answer);
      }
    },
  };
}

function checkPaste(text: unknown): void {
  if (checkedString("text", text).length > LONGEST_PASTE)
    throw invalid(
      "The text is longer than 5,000,000 characters. Paste only the answer that holds the reply.",
    );
}

function destinationOf(state: State, options: ReplyOptions | undefined): Destination {
  const { project, into } = checkedOptions(options);
  return { expected: projectKey(state, project), into: projectKey(state, into) };
}

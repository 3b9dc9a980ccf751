/** What agents did by themselves, and what they were given. */
import type { Handoff } from "../context/handoffs/handed.ts";
import { projectName } from "../log/state/projects.ts";
import { presenter } from "../notes/present.ts";
import { refusal } from "../refusal.ts";
import { call } from "./call.ts";
import { type Core, perCore } from "./core.ts";
import { choice, count, flag, list, options, PROJECT, text } from "./schemas.ts";
import { home } from "./sync-parts.ts";

const FILTER = { project: PROJECT, agent: text("agent"), limit: count("limit", 0) };
/** In milliseconds. A home that hangs must not hold up a screen. */
const HOME_ANSWERS_WITHIN = 1500;

export const activityCalls = {
  /** What agents changed and the person has not seen, by chat, latest first. */
  activity: call(
    [options({ ...FILTER, all: flag("all"), whole: list("whole", text("id")) })],
    async (core, { project: name, limit = 20, ...filter }) => {
      const { weekOf } = await import("../review/week.ts");
      const { view, project } = await core.scoped({ project: name });
      return weekOf(view, { ...filter, project, limit });
    },
  ),

  /** Keeps or undoes all changes of these chats. Gives how many stay, since something was built on them. */
  answerChats: call(
    [list("ids", text("id")), choice("answer", ["keep", "undo"])],
    async (core, ids, answer) => {
      const { answerChats } = await import("../review/week.ts");
      return core.act((writer) => answerChats(writer, ids, answer), { texts: [] });
    },
  ),

  undoDeed: call([text("id")], async (core, id) => {
    const { deedsOf, undoDeeds } = await import("../agents/activity.ts");
    return core.act((writer) => {
      const deed = deedsOf(writer.state, Number.parseInt(id, 10)).find((each) => each.id === id);
      if (!deed) throw refusal("NotFound", "That cannot be undone: the note has been erased since.");
      undoDeeds(writer, [deed]);
    });
  }),

  given: call([options(FILTER)], async (core, { project: name, agent, limit = 20 }) => {
    const { handoffs, isAway } = await everyHandoff(core);
    const { view, project } = await core.scoped({ project: name });
    const here = handoffs.filter((each) => each.agent && (project === undefined || each.project === project));
    const chosen = here.filter((each) => agent === undefined || each.agent === agent);
    const rows = chosen.slice(0, limit).map(({ agent, written, kind, notes, files, project }) => ({
      ...{ agent, written, kind, notes, files },
      project: projectName(view.state, project),
    }));
    return {
      agents: [...new Set(here.flatMap((each) => each.agent ?? []))],
      total: chosen.length,
      rows,
      isAway,
    };
  }),

  notesWithIds: call([list("ids", text("id"))], async (core, ids) => {
    const { view } = await core.scoped();
    return view.state.listed(ids).map(presenter(view));
  }),
};

const lastAnswers = perCore(() => new Map<string, unknown>());

/** Asks a paired home folder. While it `isAway`, its last answer stands in. */
export async function askHome<T>(core: Core, question: string): Promise<{ answer?: T; isAway: boolean }> {
  const ask = async (): Promise<boolean> => {
    await core.opened();
    const answer = await (await home.ifSetUp(core))?.ask(question);
    const isNew = JSON.stringify(answer) !== JSON.stringify(lastAnswers(core).get(question));
    lastAnswers(core).set(question, answer);
    // It may have come too late for the screen that asked.
    if (isNew) core.statusChanged(question);
    return false;
  };
  const late = new Promise<boolean>((resolve) => core.timers.after(HOME_ANSWERS_WITHIN, () => resolve(true)));
  const isAway = await Promise.race([ask().catch(() => true), late]);
  return { answer: lastAnswers(core).get(question) as T | undefined, isAway };
}

/** This device's and a paired home folder's, latest first. */
export async function everyHandoff(core: Core): Promise<{ handoffs: Handoff[]; isAway: boolean }> {
  const { readHandoffs } = await import("../context/handoffs/store.ts");
  const { answer = [], isAway } = await askHome<Handoff[]>(core, "given");
  const handoffs = [...(await readHandoffs(core.ledger)), ...answer];
  return { handoffs: handoffs.sort((a, b) => b.written - a.written), isAway };
}

/** Policies, the explanation of a score, and sweeps. */

import { dayAt, MINUTE } from "../language/time.ts";
import { NOTEBOOK } from "../log/format/records.ts";
import { isListed } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import { projectKey, projectSetting } from "../log/state/projects.ts";
import type { Note, Scope } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Explanation } from "../salience/explanation.ts";
import { namedPolicy, POLICY_NAMES, type Policy, type PolicyName, policyOf } from "../salience/policy.ts";
import type { Move, Sweep } from "../salience/sweep.ts";
import { checkedFlag, checkedOptions, choice, invalid } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";

/** The key of the last sweep among the device's settings, and the name of its `status` event. */
const [LINES_PER_MILLI, LATEST_START] = [100, 5000];
const SWEEP = "sweep";
const [SHORTEST_HALF_LIFE, LONGEST_HALF_LIFE] = [0.1, 3650];

export interface PolicyPatch {
  /** Choosing one also goes back to its half-life, unless the patch gives another. */
  name?: PolicyName;
  /** Null for the policy's own. */
  halfLifeDays?: number | null;
  leaveForgottenOut?: boolean;
}

export interface SweepReport extends Pick<Sweep, "at" | "since" | "tiers"> {
  moves: (Omit<Move, "examples"> & { examples: Note[] })[];
}

export interface DecayCalls {
  policy(project: string | null): Promise<{ policy: Policy; choices: Policy[] }>;
  setPolicy(project: string | null, patch: PolicyPatch): Promise<Undoable>;
  explainScore(id: string, o?: Pick<Scope, "asOf">): Promise<Explanation>;
  sweep(o?: { job?: string }): Promise<SweepReport>;
  lastSweep(): Promise<SweepReport | undefined>;
}

export function decayCalls(core: Core): DecayCalls {
  return {
    async policy(name) {
      const { view, project = null } = await core.scoped({ project: name });
      return { policy: policyOf(view.state, project), choices: POLICY_NAMES.map(namedPolicy) };
    },

    async setPolicy(name, patch) {
      const settings = settingsOf(checkedOptions(patch));
      return core.act((writer) => {
        const project = projectKey(writer.state, name) ?? null;
        for (const [key, value] of settings) {
          if (value !== projectSetting(writer.state, project, key))
            writer.mark({ target: NOTEBOOK, key, of: project ?? "", value });
        }
      });
    },

    async explainScore(id, options) {
      const { explain } = await import("../salience/explanation.ts");
      const { state, now } = (await core.scoped(options)).view;
      const entry = findNote(state, id);
      return explain(entry, policyOf(state, entry.attributes.project), now);
    },

    sweep: async (options) => reportOf(core, await runSweep(core, options?.job)),

    async lastSweep() {
      const last = await core.ledger.store.local.get<Sweep>(SWEEP);
      return last && reportOf(core, last);
    },
  };
}

/** Sweeps now, and then on each new calendar day. It looks at the clock, since timers stop while a device sleeps. */
export function keepSweeping(core: Core): void {
  const { clock } = core.ledger;
  const { timers } = core;
  let sweptOn = "";
  const sweepIfDue = (): void => {
    const today = dayAt(clock.now(), clock.offsetAt(clock.now()));
    if (today === sweptOn) return;
    sweptOn = today;
    // Scores never depend on a sweep, so a failed one only has to be tried again.
    runSweep(core).catch(() => {
      sweptOn = "";
    });
  };
  // In a large notebook the journal and the first search go first.
  const soon = (): unknown =>
    timers.after(Math.min(LATEST_START, core.ledger.state.lineCount / LINES_PER_MILLI), sweepIfDue);
  core.opened().then(soon, soon);
  timers.every(MINUTE, sweepIfDue);
}

async function runSweep(core: Core, name?: string): Promise<Sweep> {
  const { local } = core.ledger.store;
  const done = await core.job(name, async (job) => {
    const { view } = await core.scoped();
    const { sweep } = await import("../salience/sweep.ts");
    return sweep(view, await local.get<Sweep>(SWEEP), job);
  });
  await local.set(SWEEP, done);
  core.emit({ type: "status", of: SWEEP });
  return done;
}

async function reportOf(core: Core, { at, since, tiers, moves }: Sweep): Promise<SweepReport> {
  const { view } = await core.scoped();
  const notesOf = (ids: string[]): Note[] =>
    ids
      .flatMap((id) => view.state.get(id) ?? [])
      .filter(isListed)
      .map(presenter(view));
  return { at, since, tiers, moves: moves.map((move) => ({ ...move, examples: notesOf(move.examples) })) };
}

function settingsOf({ name, halfLifeDays, leaveForgottenOut }: PolicyPatch): Map<string, string> {
  const settings = new Map<string, string>();
  if (name !== undefined) settings.set("policy", choice(POLICY_NAMES)("policy", name)).set("half-life", "");
  if (halfLifeDays !== undefined)
    settings.set("half-life", halfLifeDays === null ? "" : String(checkedHalfLife(halfLifeDays)));
  if (leaveForgottenOut !== undefined)
    settings.set("leave-forgotten-out", checkedFlag("leaveForgottenOut", leaveForgottenOut) ? "yes" : "");
  return settings;
}

function checkedHalfLife(days: unknown): number {
  if (typeof days === "number" && days >= SHORTEST_HALF_LIFE && days <= LONGEST_HALF_LIFE) return days;
  throw invalid(
    `The half-life is out of range. Give a number of days from ${SHORTEST_HALF_LIFE} to ${LONGEST_HALF_LIFE}.`,
  );
}

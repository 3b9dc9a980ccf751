/** Policies, the explanation of a score, and sweeps. */

import * as v from "valibot";
import { today } from "../language/day.ts";
import { DAY, MINUTE } from "../language/time.ts";
import { findNote } from "../log/state/lookup.ts";
import { projectKey, projectSetting } from "../log/state/projects.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { setSetting } from "../notes/projects.ts";
import { namedPolicy, POLICY_NAMES, policyOf, settingsOf } from "../salience/policy.ts";
import { forgottenAt, IMPORTANCE_WEIGHTS, salience, strength } from "../salience/score.ts";
import type { Move, Sweep } from "../salience/sweep.ts";
import { call } from "./call.ts";
import type { Core } from "./core.ts";
import { choice, flag, ID, JOB, options, PROJECT, SCOPE } from "./schemas.ts";

const [LINES_PER_MILLI, LATEST_START] = [100, 5000];
const FADING_SHOWN = 8;
/** The key of the last sweep among the device's settings, and the name of its `status` event. */
const SWEEP = "sweep";
const OUT_OF_RANGE = "The half-life is out of range. Give a number of days from 0.1 to 3650.";
const HALF_LIFE = v.pipe(
  v.number(OUT_OF_RANGE),
  v.minValue(0.1, OUT_OF_RANGE),
  v.maxValue(3650, OUT_OF_RANGE),
);

export type { PolicyPatch } from "../salience/policy.ts";

export interface SweepReport extends Pick<Sweep, "at" | "since" | "tiers"> {
  moves: (Omit<Move, "examples"> & { examples: Note[] })[];
}

export const decayCalls = {
  policy: call([PROJECT], async (core, name) => {
    const { view, project = null } = await core.scoped({ project: name });
    return { policy: policyOf(view.state, project), choices: POLICY_NAMES.map(namedPolicy) };
  }),
  setPolicy: call(
    [
      PROJECT,
      options({
        name: choice("policy", POLICY_NAMES),
        halfLifeDays: v.nullable(HALF_LIFE),
        leaveForgottenOut: flag("leaveForgottenOut"),
      }),
    ],
    (core, name, patch) =>
      core.act((writer) => {
        const project = projectKey(writer.state, name);
        for (const [key, value] of settingsOf(patch))
          if (value !== projectSetting(writer.state, project, key)) setSetting(writer, project, key, value);
      }),
  ),
  explainScore: call([ID, options(SCOPE)], async (core, id, scope) => {
    const { state, now } = (await core.scoped(scope)).view;
    const entry = findNote(state, id);
    const policy = policyOf(state, entry.attributes.project);
    const [importance, fadesAt] = [
      IMPORTANCE_WEIGHTS[entry.attributes.importance],
      forgottenAt(entry, policy),
    ];
    return { policy, importance, fadesAt, left: salience(entry, policy, now) / strength(entry, policy) };
  }),
  aboutToFade: call([options({ project: PROJECT })], async (core, scope) => {
    const { view, project } = await core.scoped(scope);
    const all = await (await import("../salience/sweep.ts")).aboutToFade(view, project);
    const strongest = all.slice(0, FADING_SHOWN).map((entry) => ({
      note: presenter(view)(entry),
      days: (forgottenAt(entry, policyOf(view.state, entry.attributes.project)) - view.now) / DAY,
    }));
    return { total: all.length, strongest: strongest.sort((a, b) => a.days - b.days) };
  }),
  sweep: call([options(JOB)], async (core, { job }) => reportOf(core, await runSweep(core, job))),
  lastSweep: call([], async (core) => {
    const last = await core.ledger.store.local.get<Sweep>(SWEEP);
    return last && reportOf(core, last);
  }),
};

/** Sweeps now, and then on each new calendar day. It looks at the clock, since timers stop while a device sleeps. */
export function keepSweeping(core: Core): void {
  const { clock } = core.ledger;
  const { timers } = core;
  let sweptOn = "";
  const sweepIfDue = (): void => {
    if (today(clock) === sweptOn) return;
    sweptOn = today(clock);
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
  core.statusChanged(SWEEP);
  return done;
}

async function reportOf(core: Core, { at, since, tiers, moves }: Sweep): Promise<SweepReport> {
  const { view } = await core.scoped();
  const notesOf = (ids: string[]): Note[] => view.state.listed(ids).map(presenter(view));
  return { at, since, tiers, moves: moves.map((move) => ({ ...move, examples: notesOf(move.examples) })) };
}

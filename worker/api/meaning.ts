/** The embedding model. The code behind these calls loads on demand. */
import * as v from "valibot";
import { chosenModel } from "../search/meaning/chosen-model.ts";
import { DEFAULT_MODEL } from "../search/meaning/default-model.ts";
import type * as Upkeep from "../search/meaning/upkeep.ts";
import { call } from "./call.ts";
import { type Core, perCore } from "./core.ts";
import { flag, JOB, list, maybe, options, text } from "./schemas.ts";
import { home } from "./sync-parts.ts";

/** In milliseconds. Another instance's notes are first left to it, so that it alone loads the model. */
const [AFTER_OWN, AFTER_OTHERS] = [300, 4000];

const FILES = list("files", v.instance(File, "Give the model's files, each as a File."));
const meaning = (): Promise<typeof Upkeep> => import("../search/meaning/upkeep.ts");
const running = (core: Core) => withModel(core, ({ runningModel }) => runningModel(core));

export const meaningCalls = {
  /** This device's model and how many notes it has read, or null. With check, it is tried out. */
  model: call([options({ check: flag("check") })], (core, { check }) =>
    withModel(core, ({ statusOf }) => statusOf(core, check)),
  ),
  getModel: call([options({ hub: maybe(text("hub")), ...JOB })], (core, { hub = DEFAULT_MODEL.hub, job }) =>
    take(core, hub, job),
  ),
  useModel: call([FILES, options(JOB)], (core, files, { job }) => take(core, files, job)),
  /** Takes the paired home folder's model, if it has one and this device has none. Says whether it did. */
  takeHomesModel: call([options(JOB)], async (core, { job }): Promise<boolean> => {
    const paired = (await chosenModel(core.platform)) ? undefined : await home.ifSetUp(core);
    const model = await paired?.model();
    if (model) await take(core, model, job);
    return Boolean(model);
  }),
  /** A text's vector by the model of this id, for another process. */
  embed: call([text("model"), v.string()], async (core, model, words) =>
    (await meaning()).embedFor(core, model, words),
  ),
  warmModel: call([], async (core) => void (await (await running(core))?.embed(""))),
  releaseModel: call([], async (core) => (await running(core))?.letGo()),
  removeModel: call([], async (core) => (await meaning()).dropModel(core)),
  /** Resolves once every note has its vector and its near pair, and at once without a model. */
  indexed: call([options(JOB)], async (core, { job }): Promise<void> => {
    await core.job(job, (watched) =>
      withModel(core, async ({ fillStep }) => {
        while (await fillStep(core, watched));
      }),
    );
  }),
  /** As indexed for the newest few notes, for a process that wrote one and now ends. It never fails. */
  indexSome: call([], async (core): Promise<void> => {
    await withModel(core, ({ fillFew }) => fillFew(core)).catch(() => {});
  }),
};

/** Fills in vectors and near pairs in the background, whenever the log has changed. */
export function keepEmbedded(core: Core): void {
  core.ledger.onChange(({ own }) => filler(core)(own ? AFTER_OWN : AFTER_OTHERS));
  filler(core)(AFTER_OTHERS);
}

/** Gives the function that asks for the next step. A failure shows in `model`, and the next change tries again. */
const filler = perCore((core) => {
  let [isDue, isWorking] = [false, false];
  const step = async (): Promise<void> => {
    isDue = false;
    if (isWorking) return soon(AFTER_OWN);
    isWorking = true;
    const isMore = await withModel(core, ({ fillStep }) => fillStep(core)).catch(() => false);
    isWorking = false;
    if (isMore) soon(0);
  };
  let callOff: (() => void) | undefined;
  const soon = (millis: number): void => {
    if (isDue && millis === AFTER_OTHERS) return;
    isDue = true;
    callOff?.();
    callOff = core.timers.after(millis, step);
  };
  return soon;
});

async function take(core: Core, from: Parameters<typeof Upkeep.takeModel>[1], job?: string): Promise<void> {
  await core.job(job, async (watched) => (await meaning()).takeModel(core, from, watched));
  filler(core)(0);
}

async function withModel<T>(core: Core, work: (loaded: typeof Upkeep) => Promise<T>): Promise<T | null> {
  if (!(await chosenModel(core.platform))) return null;
  await core.opened();
  await core.ledger.settled();
  return work(await meaning());
}

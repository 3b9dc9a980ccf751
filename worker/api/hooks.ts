/** What a client's hooks ask, and the same choice of notes for scripts. The code behind these calls loads on demand. */
import * as v from "valibot";
import { call } from "./call.ts";
import { maybe, opaque, options, SCOPE } from "./schemas.ts";
import { FILES, MOMENT, type Receipt } from "./tools/moment.ts";

const giving = () => import("./tools/giving.ts");

export const hookCalls = {
  atMoment: call({
    help: "What a chat should be given now, which is mostly nothing. It records nothing.",
    input: [MOMENT],
    run: (core, moment) => core.unerased(async () => (await giving()).atMoment(core, moment)),
  }),
  printed: call({
    help: "What atMoment gave has reached the client.",
    input: [opaque<Receipt>()],
    run: async (core, receipt) => (await giving()).printed(core, receipt),
  }),
  relevant: call({
    help: "The few notes that matter for a task or its files, as a hook would give them; mostly none.",
    input: [v.string("“text” must be text. Pass a string."), options({ ...SCOPE, files: maybe(FILES) })],
    run: (core, task, o) => core.unerased(async () => (await giving()).relevant(core, task, o)),
  }),
};

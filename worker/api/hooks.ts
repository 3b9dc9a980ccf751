/** What a client's hooks ask, and the same choice of notes for scripts. The code behind these calls loads on demand. */
import * as v from "valibot";
import { call } from "./call.ts";
import { maybe, opaque, options, SCOPE } from "./schemas.ts";
import { FILES, MOMENT, type Receipt } from "./tools/moment.ts";

const giving = () => import("./tools/giving.ts");

export const hookCalls = {
  /** What a chat should be given now, which is mostly nothing. It records nothing. */
  atMoment: call([MOMENT], (core, moment) =>
    core.unerased(async () => (await giving()).atMoment(core, moment)),
  ),
  /** What atMoment gave has reached the client. */
  printed: call([opaque<Receipt>()], async (core, receipt) => (await giving()).printed(core, receipt)),
  relevant: call(
    [v.string("“text” must be text. Pass a string."), options({ ...SCOPE, files: maybe(FILES) })],
    (core, task, o) => core.unerased(async () => (await giving()).relevant(core, task, o)),
  ),
};

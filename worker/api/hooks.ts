/** What a client's hooks ask, and the same choice of notes for scripts. The code behind these calls loads on demand. */
import * as v from "valibot";
import { call } from "./call.ts";
import { CALLER, choice, count, flag, list, maybe, opaque, options, SCOPE, text } from "./schemas.ts";
import type { Receipt } from "./tools/moments.ts";

/** `lost`: the chat has lost its start's context, at a moment when nothing can be given. */
const MOMENTS = ["start", "subagent", "prompt", "file", "stop", "lost"] as const;
const FILES = list("files", text("file"));

const MOMENT = v.object({
  kind: choice("kind", MOMENTS),
  /** One for each repository that the window has open, with those of the files that lie in it. */
  callers: v.array(v.object({ caller: CALLER, files: FILES })),
  /** The most that the client takes. */
  size: v.object({ most: count("most", 1000), inBytes: flag("inBytes") }),
  ...v.partial(
    v.object({
      chat: text("chat"),
      subagent: text("subagent"),
      prompt: v.string(),
      edits: flag("edits"),
      /** The client's hooks see a file being read, so a rule can wait for it. */
      seesFiles: flag("seesFiles"),
      /** Whether the client can be trusted to keep what its start was given. */
      start: choice("start", ["kept", "lostUnlessSeen", "unsure"] as const),
      byWords: flag("byWords"),
    }),
  ).entries,
});

export type Moment = v.InferOutput<typeof MOMENT>;

const moments = () => import("./tools/moments.ts");

export const hookCalls = {
  atMoment: call({
    help: "What a chat should be given now, which is mostly nothing. It records nothing.",
    input: [MOMENT],
    run: (core, moment) => core.unerased(async () => (await moments()).atMoment(core, moment)),
  }),
  printed: call({
    help: "What atMoment gave has reached the client.",
    input: [opaque<Receipt>()],
    run: async (core, receipt) => (await moments()).printed(core, receipt),
  }),
  relevant: call({
    help: "The few notes that matter for a task or its files, as a hook would give them; mostly none.",
    input: [v.string("“text” must be text. Pass a string."), options({ ...SCOPE, files: maybe(FILES) })],
    run: (core, task, o) => core.unerased(async () => (await moments()).relevant(core, task, o)),
  }),
};

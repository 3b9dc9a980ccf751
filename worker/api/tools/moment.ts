/** What a hook asks. */
import * as v from "valibot";
import { CALLER, choice, count, flag, list, optionals, text } from "../schemas.ts";

/** `lost`: the chat has lost its start's context, at a moment when nothing can be given. */
const MOMENTS = ["start", "subagent", "prompt", "file", "stop", "lost"] as const;
export const FILES = list("files", text("file"));

export const MOMENT = v.object({
  kind: choice("kind", MOMENTS),
  /** One for each repository that the window has open, with those of the files that lie in it. */
  callers: v.array(v.object({ caller: CALLER, files: FILES })),
  /** The most that the client takes. */
  size: v.object({ most: count("most", 1000), inBytes: flag("inBytes") }),
  ...optionals({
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
});

export type Moment = v.InferOutput<typeof MOMENT>;

/** What the command and the MCP tools do. The help and the first schema of each are what MCP lists. */
import * as v from "valibot";
import { BUDGET } from "../language/budget.ts";
import { attributesWhere, type NameWith, type ValueOf } from "../log/format/attributes.ts";
import type { Call } from "./call.ts";
import { CALLER, count, flag, ID, NOTE_TEXT, options, schemaOf, text, words } from "./schemas.ts";

function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, v.ErrorMessage<v.ObjectIssue>> {
  return v.object(entries, ({ path }) => `“${path?.[0].key}” is missing. Give it.`);
}

/** A call that MCP lists, with its help and its first schema. */
function tool<const Input extends readonly v.GenericSchema[], Result>(
  definition: Call<Input, Result> & { help: string },
): typeof definition {
  return definition;
}

function described<T>(schema: v.GenericSchema<T>, description: string): v.GenericSchema<T> {
  return description ? v.pipe(schema, v.description(description)) : schema;
}

const FOR_AGENTS = Object.fromEntries(
  attributesWhere(({ forAgents }) => forAgents !== undefined).map(([name, attribute]) => [
    name,
    v.optional(described(schemaOf(name, attribute), attribute.forAgents as string)),
  ]),
) as {
  [Name in NameWith<{ forAgents: string }>]: v.OptionalSchema<v.GenericSchema<ValueOf<Name>>, undefined>;
};

const BLOCK = described(text("block"), "Its id, from HISTORY");
const [reading, writing, history] = [
  () => import("./tools/reading.ts"),
  () => import("./tools/writing.ts"),
  () => import("./tools/history.ts"),
];

export const toolCalls = {
  wakeTool: tool({
    help: "Loads the person's rules, facts, open work and history for this project.",
    input: [
      fields({
        focus: v.optional(described(words("focus"), "Your task; its notes come first")),
        tokens: v.optional(
          described(count("tokens", BUDGET.least, BUDGET.most), `Budget, ${BUDGET.usual} if left out`),
        ),
      }),
      CALLER,
    ],
    run: (core, input, caller) => core.unerased(async () => (await history()).wake(core, caller, input)),
  }),

  recallTool: tool({
    help: "Searches the memory for current notes, and gives them with their ids.",
    input: [
      fields({
        query: described(text("query"), 'Words, "a phrase" or /a regex/'),
        limit: v.optional(count("limit", 1)),
      }),
      CALLER,
    ],
    run: (core, input, caller) => core.unerased(async () => (await reading()).recall(core, caller, input)),
  }),

  noteTool: tool({
    help: "Saves one fact, decision, rule or open task, with when it will matter, and lists the nearest notes. If it outdates one, call again with the same text and replaces.",
    input: [
      fields({
        text: described(NOTE_TEXT, "One line that stands alone"),
        ...FOR_AGENTS,
        team: v.optional(described(flag("team"), "As a file in .carryover/, for everyone's agents")),
      }),
      CALLER,
      options({ private: flag("private") }),
    ],
    run: async (core, input, caller, o) => (await writing()).note(core, caller, { ...input, ...o }),
  }),

  retractTool: tool({
    help: "Marks a note as no longer true, when nothing takes its place.",
    input: [fields({ id: ID, reason: v.optional(words("reason")) }), CALLER],
    run: async (core, input, caller) => (await writing()).retract(core, caller, input),
  }),

  zoomTool: tool({
    help: "Opens a summarised block of the history.",
    input: [fields({ block: BLOCK }), CALLER],
    run: (core, { block }, caller) => core.unerased(async () => (await history()).zoom(core, caller, block)),
  }),

  napTool: tool({
    help: "For when your work is done. Alone, gives the next block that wants a summary. With block and text, saves that summary.",
    input: [
      fields({
        block: v.optional(BLOCK),
        text: v.optional(described(text("text"), "The summary, in one line")),
      }),
      CALLER,
    ],
    run: async (core, input, caller) => (await history()).nap(core, caller, input),
  }),

  forgetTool: tool({
    help: "Discards a block's written summary, and those that were written from it.",
    input: [fields({ block: BLOCK }), CALLER],
    run: async (core, { block }, caller) => (await history()).forget(core, caller, block),
  }),
};

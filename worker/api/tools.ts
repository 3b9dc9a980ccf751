/** What the command and the MCP tools do. The help and the first schema of each are what MCP lists. */
import * as v from "valibot";
import type { Caller, Checkout } from "../agents/caller.ts";
import { BUDGET } from "../language/budget.ts";
import { BASES, KINDS, SHELVES } from "../log/format/records.ts";
import { call } from "./call.ts";
import { choice, count, flag, ID, list, NOTE_TEXT, options, text, time, trusted } from "./schemas.ts";

const LONGEST_WORDS = 2000;

const CALLER = v.pipe(
  trusted<Caller>(),
  v.check(
    ({ agent }) => agent === undefined || /^[^\p{C}\s](?:[^\p{C}]{0,38}[^\p{C}\s])?$/u.test(agent),
    "An agent's name is one line of 1 to 40 characters. Give one such as “aider”.",
  ),
);

function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, v.ErrorMessage<v.ObjectIssue>> {
  return v.object(entries, ({ path }) => `“${path?.[0].key}” is missing. Give it.`);
}

function described<T>(schema: v.GenericSchema<T>, description: string): v.GenericSchema<T> {
  return v.pipe(schema, v.description(description));
}

function words(label: string): v.GenericSchema<string> {
  const tooLong = `“${label}” is longer than ${LONGEST_WORDS} characters. Shorten it.`;
  return v.pipe(text(label), v.maxLength(LONGEST_WORDS, tooLong));
}

const BLOCK = described(text("block"), "Its id, from HISTORY");
const [reading, writing, history] = [
  () => import("./tools/reading.ts"),
  () => import("./tools/writing.ts"),
  () => import("./tools/history.ts"),
];

export const toolCalls = {
  wakeTool: call({
    help: "Loads the person's rules, facts, open work and history for this project.",
    input: [
      fields({
        focus: v.optional(described(words("focus"), "What matches this comes first")),
        tokens: v.optional(
          described(count("tokens", BUDGET.least, BUDGET.most), `Budget, ${BUDGET.usual} if left out`),
        ),
      }),
      CALLER,
      options({ characters: count("characters", 1000), dryRun: flag("dryRun") }),
    ],
    run: (core, input, caller, o) =>
      core.unerased(async () => (await history()).wake(core, caller, { ...input, ...o })),
  }),

  recallTool: call({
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

  noteTool: call({
    help: "Saves one fact, decision, rule or open task, and lists the nearest notes. If it outdates one, call again with the same text and replaces.",
    input: [
      fields({
        text: described(NOTE_TEXT, "One line that stands alone"),
        shelf: v.optional(
          described(
            choice("shelf", SHELVES),
            "journal: what happened (default). rule: how the person wants things done. fact: what is so. state: unfinished work",
          ),
        ),
        kind: v.optional(choice("kind", KINDS)),
        basis: v.optional(described(choice("basis", BASES), "stated only if the person said it")),
        replaces: v.optional(described(list("replaces", ID), "Ids of the notes that it outdates")),
        until: v.optional(described(time("until"), "Last day on which it holds, YYYY-MM-DD")),
        source: v.optional(described(words("source"), "Where to check it, such as a file")),
      }),
      CALLER,
      options({ private: flag("private") }),
    ],
    run: async (core, input, caller, o) => (await writing()).note(core, caller, { ...input, ...o }),
  }),

  retractTool: call({
    help: "Marks a note as no longer true, when nothing takes its place.",
    input: [fields({ id: ID, reason: v.optional(words("reason")) }), CALLER],
    run: async (core, input, caller) => (await writing()).retract(core, caller, input),
  }),

  zoomTool: call({
    help: "Opens a summarised block of the history.",
    input: [fields({ block: BLOCK }), CALLER],
    run: (core, { block }, caller) => core.unerased(async () => (await history()).zoom(core, caller, block)),
  }),

  napTool: call({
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

  forgetTool: call({
    help: "Discards a block's written summary, and those that were written from it.",
    input: [fields({ block: BLOCK }), CALLER],
    run: async (core, { block }, caller) => (await history()).forget(core, caller, block),
  }),

  projectOf: call({
    help: "The caller's project, and another of its repository's name that it could be linked to.",
    input: [CALLER],
    run: async (core, caller) => (await import("./tools/projects.ts")).projectOf(core, caller),
  }),

  enterProject: call({
    help: "Makes the project of the caller's repository, if it has none.",
    input: [CALLER],
    run: async (core, caller) => (await import("./tools/projects.ts")).enter(core, caller),
  }),

  linkCheckout: call({
    help: "Joins a repository to a project that exists, or gives it a new one of its own.",
    input: [trusted<Checkout>(), text("project"), options({ isNew: flag("isNew") })],
    run: async (core, checkout, name, { isNew }) =>
      (await import("./tools/projects.ts")).link(core, checkout, name, isNew),
  }),
};

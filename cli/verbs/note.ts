import { type Attribute, attributesWhere, readValue } from "../../worker/log/format/attributes.ts";
import { MAX_TEXT } from "../../worker/log/format/records.ts";
import { callerOf } from "../caller.ts";
import { oneOf, UsageError, type Verb } from "../verb.ts";

const FLAGS = attributesWhere(({ forAgents }) => forAgents !== undefined);
const PLACEHOLDERS: Record<string, string> = {
  time: "<date>",
  ids: "<id>…",
  words: "<text>",
  lines: "<path>…",
};

export const verb: Verb<Record<string, unknown>> = {
  arguments: "<text...>",
  flags: {
    ...Object.fromEntries(
      FLAGS.map(([name, { type, forAgents }]) => [
        `--${name} ${PLACEHOLDERS[String(type)] ?? `<${name}>`}`,
        [typeof type !== "string" && type.join(", "), forAgents].filter(Boolean).join(". "),
      ]),
    ),
    "--team": "Save it as a file in the repository's .carryover/, for everyone's agents",
    "--private": "Never hand it to an agent",
  },
  details: "The text - reads stdin. The same text again with --replaces links the two notes.",
  async run(invocation, words, flags) {
    const input = {
      ...Object.fromEntries(
        FLAGS.map(([name, attribute]) => [name, valueGiven(`--${name}`, attribute, flags[name])]),
      ),
      team: flags.team === true || undefined,
      text: words.join(" ") === "-" ? await textOnStdin() : words.join(" "),
    };
    const notebook = await invocation.notebook();
    const saved = await notebook.noteTool(input, callerOf(invocation), {
      private: flags.private === true || undefined,
    });
    await notebook.indexSome();
    return saved;
  },
};

function valueGiven(flag: string, attribute: Attribute, given: unknown): unknown {
  const { type } = attribute;
  if (Array.isArray(given)) return type === "ids" ? given.flatMap((ids) => ids.split(",")) : given;
  if (typeof given !== "string") return undefined;
  if (type === "time" && !readValue(attribute, given))
    throw new UsageError(`${flag} takes a date such as 2027-03-09, not "${given}".`);
  return typeof type === "string" ? given : oneOf(flag, given, type);
}

async function textOnStdin(): Promise<string> {
  const { readText } = await import("../input.ts");
  const tooLong = "A note holds at most 2,000 characters. Shorten it, or use carryover import for a file.";
  return (await readText("-", 8 * MAX_TEXT, tooLong)).replaceAll("\r\n", "\n");
}

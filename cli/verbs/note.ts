import { parseTime } from "../../worker/language/time.ts";
import { BASES, KINDS, MAX_TEXT, SHELVES } from "../../worker/log/format/records.ts";
import { callerOf } from "../caller.ts";
import { oneOf, UsageError, type Verb } from "../verb.ts";

type Flags = Partial<Record<"shelf" | "kind" | "basis" | "until" | "source", string>> & {
  replaces?: string[];
  private?: boolean;
};

export const verb: Verb<Flags> = {
  arguments: "<text...>",
  flags: {
    "--shelf <shelf>": "journal (what happened), rule, fact, or state (unfinished work)",
    "--kind <kind>": KINDS.join(", "),
    "--basis <basis>": `How it is known: ${BASES.join(", ")}`,
    "--replaces <id>…": "The note that it outdates. May be repeated",
    "--until <date>": "When it stops being true, such as 2027-03-09",
    "--source <text>": "Where to check it",
    "--private": "Never hand it to an agent",
  },
  details: "The text - reads stdin. The same text again with --replaces links the two notes.",
  async run(invocation, words, flags) {
    if (flags.until !== undefined && Number.isNaN(parseTime(flags.until)))
      throw new UsageError(`--until takes a date such as 2027-03-09, not "${flags.until}".`);
    const input = {
      shelf: oneOf("--shelf", flags.shelf, SHELVES),
      kind: oneOf("--kind", flags.kind, KINDS),
      basis: oneOf("--basis", flags.basis, BASES),
      replaces: flags.replaces?.flatMap((ids) => ids.split(",")),
      until: flags.until,
      source: flags.source,
      text: words.join(" ") === "-" ? await textOnStdin() : words.join(" "),
    };
    const notebook = await invocation.notebook();
    const saved = await notebook.noteTool(input, callerOf(invocation), { private: flags.private });
    await notebook.indexSome();
    return saved;
  },
};

async function textOnStdin(): Promise<string> {
  const { readText } = await import("../input.ts");
  const tooLong = "A note holds at most 2,000 characters. Shorten it, or use carryover import for a file.";
  return (await readText("-", 8 * MAX_TEXT, tooLong)).replaceAll("\r\n", "\n");
}

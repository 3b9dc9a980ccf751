/** From the command line to a verb, and from its result to the output and the exit code. */
import { Command, CommanderError, Option } from "commander";
import { version } from "../package.json";
import { type CommonFlags, Invocation } from "./invocation.ts";
import { jsonOf, print, say } from "./terminal.ts";
import { UsageError, type Verb } from "./verb.ts";
import { VERBS } from "./verbs.ts";

const COMMON: Record<keyof CommonFlags, [flag: string, help: string]> = {
  home: ["--home <folder>", "Where the notebook is kept: CARRYOVER_HOME, else ~/.carryover"],
  project: ["--project <name>", "Instead of this repository's project; - for none"],
  json: ["--json", "Print the result as JSON"],
  agent: ["--agent <name>", "Act as this agent, under the rules of the MCP tools"],
  includePrivate: ["--include-private", "Print private notes too"],
};
const TAKES_VALUE = /^--(?!(?:json|include-private|help|version)$)[^=]+$/;

/** `root` is the package's folder. */
export async function main(args: string[], root: string): Promise<void> {
  const at = args.findIndex((arg, i) => !arg.startsWith("-") && !TAKES_VALUE.test(args[i - 1]));
  const [name, rest] = at < 0 ? [undefined, args] : [args[at], args.toSpliced(at, 1)];
  if (name === "help") return main([...rest, "--help"], root);
  const isKnown = name !== undefined && Object.hasOwn(VERBS, name);
  try {
    if (name !== undefined && !isKnown) throw new UsageError(`"${name}" is not one of its verbs.`);
    await run(name, rest, root);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const isUsage = error instanceof CommanderError || error instanceof UsageError;
    const message = error instanceof Error ? error.message.replace(/^error: /, "") : String(error);
    say(`carryover: ${message}`);
    if (/^unknown option '(?:-[^a-z-]|[^']* )/i.test(message))
      say('Put -- before a text that starts with "-".');
    if (isUsage) say(`Run carryover ${isKnown ? `${name} ` : ""}--help for the usage.`);
    // A hook that fails must not stand in the way of a chat.
    if (name !== "hook") process.exitCode = isUsage ? 2 : 1;
  }
}

async function run(name: string | undefined, args: string[], root: string): Promise<void> {
  const { verb } = await (name ? VERBS[name].load() : import("./serve/serve.ts"));
  const command = commandOf(name, verb).parse(args, { from: "user" });
  const flags = command.opts<CommonFlags>();
  if (flags.agent !== undefined && name && name !== "hook" && !takes(name, "agent"))
    throw new Error(`An agent may not run "${name}". Ask the person to run it.`);
  for (const [key, [flag]] of Object.entries(COMMON))
    if (key in flags && !takes(name, key))
      throw new UsageError(
        `${flag.split(" ")[0]} has no effect on ${name ?? "serving the app"}, so nothing was done. Leave it out.`,
      );
  if (flags.agent !== undefined && flags.includePrivate)
    throw new Error("An agent may not read private notes. Leave out --include-private.");
  for (const flag of ["home", "project", "agent"] as const)
    if (flags[flag]?.trim() === "") throw new UsageError(`--${flag} is empty. Give a name, or leave it out.`);
  const invocation = new Invocation(flags, root);
  try {
    const result = await (verb as Verb).run(invocation, command.args, flags);
    if (result && (invocation.json || result.text))
      print(invocation.json ? jsonOf(result.json) : result.text);
    if (result?.failed) process.exitCode = 1;
  } finally {
    if (name) await invocation.close();
  }
}

function takes(name: string | undefined, flag: string): boolean {
  return flag === "home" || (name !== undefined && VERBS[name].takes.some((each) => each === flag));
}

function commandOf(name: string | undefined, verb: Omit<Verb, "run">): Command {
  const command = new Command(name ? `carryover ${name}` : "carryover")
    .exitOverride()
    .configureOutput({ writeOut: (text) => print(text.trimEnd()), outputError: () => {} })
    .helpOption("-h, --help", "Print this");
  if (verb.arguments) command.arguments(verb.arguments);
  for (const [flag, help] of Object.entries(verb.flags ?? {})) {
    if (!flag.endsWith("…")) command.option(flag, help);
    else command.option(flag.slice(0, -1), help, (value, all: string[] = []) => [...all, value]);
  }
  for (const [key, [flag, help]] of Object.entries(COMMON))
    command.addOption(new Option(flag, help).hideHelp(!takes(name, key)));
  if (name)
    return command
      .description(VERBS[name].summary)
      .addHelpText("after", verb.details ? `\n${verb.details}` : "");
  const verbs = Object.entries(VERBS).map(([each, { summary }]) => `  ${each.padEnd(12)}${summary}`);
  return command
    .usage("[verb] [options]")
    .description(verb.details ?? "")
    .version(version, "-v, --version", "Print the version")
    .addHelpText("after", `\nVerbs, each with its own --help:\n${verbs.join("\n")}`);
}

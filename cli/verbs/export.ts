import { jsonOf, print, printable, say, write } from "../terminal.ts";
import { oneOf, UsageError, type Verb } from "../verb.ts";

const FORMATS = ["log", "markdown", "json", "csv", "optmem"] as const;

export const verb: Verb<{ format?: string }> = {
  flags: { "--format <format>": `${FORMATS.join(", ")}. Only the log, the default, holds everything` },
  details:
    "The log holds all projects and private notes. The other formats leave private notes out, unless --include-private asks for them.",
  async run(invocation, _, flags) {
    const format = oneOf("--format", flags.format, FORMATS) ?? (invocation.json ? "json" : "log");
    if (invocation.json && format !== "json")
      throw new UsageError("--json is --format json. Give one of them.");
    if (format === "log" && invocation.project !== undefined)
      throw new UsageError("The log holds all projects. Leave out --project, or choose another --format.");
    if (format === "optmem" && invocation.includePrivate)
      throw new UsageError(
        "Agents read this format, so it never holds private notes. Leave out --include-private.",
      );
    if (format === "optmem" && process.stdout.isTTY)
      throw new UsageError("This format is a zip. Send it to a file: > memory.zip");
    const notebook = await invocation.notebook();
    const damage = await notebook.checkLog();
    const { blob, leftOut } =
      format === "log"
        ? { blob: await notebook.exportLog(), leftOut: 0 }
        : await notebook.exportNotes(format, {
            project: invocation.project,
            includePrivate: invocation.includePrivate,
          });
    const remedy = format === "optmem" ? "Agents read this format." : "--include-private adds them.";
    if (leftOut > 0) say(`Left out ${leftOut} private ${leftOut === 1 ? "note" : "notes"}. ${remedy}`);
    if (!process.stdout.isTTY) write(new Uint8Array(await blob.arrayBuffer()));
    else if (format === "json") print(jsonOf(JSON.parse(await blob.text())));
    else write(printable((await blob.text()).replaceAll("\r\n", "\n")));
    for (const fault of damage) say(fault);
    if (damage.length > 0) process.exitCode = 1;
    return undefined;
  },
};

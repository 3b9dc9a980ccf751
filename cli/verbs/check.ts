import { realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { plural } from "../../worker/language/plural.ts";
import { quietly } from "../../worker/platform/node/disk.ts";
import { checkoutHere } from "../caller.ts";
import { say } from "../terminal.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb = {
  arguments: "[file...]",
  details:
    "Without a file, it checks this project's notes and the team's. With Markdown files, such as AGENTS.md, it checks their lines and needs no notebook. It exits with 1 if it finds any.",
  async run(invocation, paths) {
    const checkout = checkoutHere(invocation);
    const files = [...new Set(paths.map((path) => fromRoot(checkout.root ?? "", path)))];
    const { warning, ...report } = await (await invocation.notebook()).checkRepository(checkout, files);
    const { checked, doubtful, faults } = report;
    if (warning) say(`carryover: ${warning}`);
    const lines = doubtful.map(({ note, file, line, text, details }) =>
      line
        ? `${file}:${line}: ${details.join("; ")}`
        : `${file ?? `[${note}]`}: ${details.join("; ")}\n  ${text.replace(/\s+/g, " ")}`,
    );
    const what = plural(checked, paths.length > 0 ? "line" : "note");
    const next =
      paths.length > 0
        ? "Correct or delete them."
        : "Mend one with note --replaces, save it again if it still holds, or retract it.";
    const summary =
      doubtful.length > 0
        ? `Doubtful: ${doubtful.length} of ${what}. ${next}`
        : `Checked ${what}: none names anything that is gone.`;
    lines.push(...faults.map(({ file, why }) => `${file}: left out, because ${why}.`));
    return { text: [...lines, summary].join("\n"), json: report, failed: lines.length > 0 };
  },
};

/** A CLAUDE.md is often a link to AGENTS.md. */
function fromRoot(root: string, path: string): string {
  const real = quietly(() => realpathSync.native(resolve(path)));
  if (!real) throw new Error(`There is no file ${path}. Check its name.`);
  if (!real.startsWith(root + sep))
    throw new Error(`${path} is not in this repository. Run it in the one that holds the file.`);
  return relative(root, real).replaceAll(sep, "/");
}

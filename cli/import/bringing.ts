import type { ImportOptions } from "../../worker/import/importer.ts";
import type { Report } from "../../worker/report.ts";
import { callerOf, workingFolder } from "../caller.ts";
import type { Invocation } from "../invocation.ts";
import { showProgress } from "../progress.ts";
import { findFiles, real, rootOf } from "./finding.ts";

const JOB = "import";

type Choices = Pick<ImportOptions, "dateOrder" | "private" | "byRepository" | "anew" | "retractGone">;

/** Imports as if the command ran in `folder`. */
export async function bringIn(
  invocation: Invocation,
  paths: string[],
  choices: Choices,
  folder = workingFolder(),
): Promise<Report> {
  const projectIsDefault = invocation.project === undefined;
  const { files, locations } = await findFiles(
    paths,
    projectIsDefault && !choices.byRepository ? rootOf(real(folder)) : undefined,
  );
  if (files.length === 0) throw new Error("There is no file in that folder. Name another.");
  const [notebook, caller] = [await invocation.notebook(), callerOf(invocation, [folder])];
  const { name: project } = await notebook.projectOf(caller);
  const passphrase = process.env.CARRYOVER_PASSPHRASE;
  const report = await showProgress(notebook, JOB, () =>
    notebook.importFiles(files, {
      ...choices,
      project,
      projectIsDefault,
      locations,
      passphrase,
      reportChanges: true,
      job: JOB,
    }),
  );
  if ((await notebook.projectOf(caller)).notes > 0) await notebook.enterProject(caller);
  await notebook.indexSome();
  return report;
}

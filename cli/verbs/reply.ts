import { callerOf } from "../caller.ts";
import { readText } from "../input.ts";
import { reported } from "../report.ts";
import type { Verb } from "../verb.ts";

const MOST_BYTES = 5_000_000;

export const verb: Verb = {
  arguments: "[file]",
  details: "Without a file it reads stdin. The answers to its SEARCH and ZOOM lines are printed.",
  async run(invocation, [file = "-"]) {
    const text = await readText(
      file,
      MOST_BYTES,
      "The text is over 5 MB. Give only the answer that holds the reply.",
    );
    const [notebook, caller] = [await invocation.notebook(), callerOf(invocation)];
    const { name: project } = await notebook.projectOf(caller);
    const report = await notebook.applyReply(text, { project });
    return { text: reported(report), json: report, failed: report.problems.length > 0 };
  },
};

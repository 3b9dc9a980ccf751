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
    const notebook = await invocation.notebook();
    const { result, answer } = await notebook.applyReplyAs(text, callerOf(invocation));
    await notebook.indexSome();
    const { added, known, problems, changes, requests } = result;
    const lines = [
      reported(result),
      changes > added && `Other changes: ${changes - added}.`,
      requests > 0 && `Requests that wait for the person in Review: ${requests}.`,
      answer && `\n${answer}`,
    ];
    return {
      text: lines.filter(Boolean).join("\n"),
      json: { added, known, problems, answer },
      failed: problems.length > 0 && changes + known === 0 && !answer,
    };
  },
};

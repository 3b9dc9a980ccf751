import { bringIn } from "../import/bringing.ts";
import { reported } from "../report.ts";
import { oneOf, type Verb } from "../verb.ts";

interface Flags {
  dateOrder?: string;
  private?: boolean;
  byRepository?: boolean;
  anew?: boolean;
  retractGone?: boolean;
}

export const verb: Verb<Flags> = {
  arguments: "<path...>",
  flags: {
    "--date-order <order>": "For dates such as 03/04: day-first or month-first",
    "--private": "Make every note private",
    "--by-repository": "A project for each repository in the folder",
    "--retract-gone": "Retract the notes whose lines have left their file",
    "--anew": "Bring in text that was erased, too",
  },
  details:
    "A path is a file, a zip or a folder. Importing it again adds nothing twice.\nAn encrypted backup takes its passphrase from CARRYOVER_PASSPHRASE.",
  async run(invocation, paths, { private: isPrivate, byRepository, anew, retractGone, ...flags }) {
    const dateOrder = oneOf("--date-order", flags.dateOrder, ["day-first", "month-first"] as const);
    const report = await bringIn(invocation, paths, {
      dateOrder,
      private: isPrivate,
      byRepository,
      anew,
      retractGone,
    });
    const failed = report.problems.length > 0 && report.added + report.known === 0;
    return { text: reported(report), json: report, failed };
  },
};

import { existsSync } from "node:fs";
import { join } from "node:path";
import { plural } from "../../worker/language/plural.ts";
import type { Notebook } from "../../worker/notebook.ts";
import { say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";
import { ask } from "./sync/secrets.ts";

const IDS_SHOWN = 20;
const PLAN = `Repairing takes what is lost from the remote and from a paired app, so open that first.
It then keeps the whole lines of damaged files, and gives up the rest.`;

export const verb: Verb<{ yes?: boolean; release?: boolean }> = {
  flags: { "--yes": "Do not ask", "--release": "Give agents all the notes that a repair has withheld" },
  details: `${PLAN}
Notes that may have lost a mark, such as private or retracted, reach no agent until you release them.`,
  async run(invocation, _, { yes, release }) {
    const notebook = await invocation.notebook();
    const isWhole = (await notebook.checkLog()).length === 0;
    if (release && !isWhole) throw new Error("Nothing was released. Run carryover repair first.");
    if (release) {
      const { result } = await notebook.releaseRepaired();
      return { text: `Released ${plural(result.length, "note")}.`, json: { released: result } };
    }
    if (isWhole) return { text: "The log is whole.", json: { lost: 0, unknown: 0, held: [] } };
    if (!yes) {
      say(PLAN);
      if (!process.stdin.isTTY) throw new UsageError("Nothing was changed. Add --yes to go on.");
      if (!/^y/i.test((await ask("Repair it? (y/N)", false)).trim())) throw new Error("Nothing was changed.");
    }
    say("Repairing…");
    const repaired = await notebook.repairLog();
    if (repaired.syncFailure)
      say(`The remote was not reached, so a later sync may bring back what is lost. ${repaired.syncFailure}`);
    return { text: reportOf(repaired, invocation.home), json: repaired };
  },
};

function reportOf({ lost, unknown, held }: Awaited<ReturnType<Notebook["repairLog"]>>, home: string): string {
  if (lost + unknown === 0) return "Repaired. Nothing was lost.";
  const aside = join(home, "damaged");
  const ids = held.slice(0, IDS_SHOWN).join(", ") + (held.length > IDS_SHOWN ? ", …" : "");
  return [
    lost > 0 && `Repaired, but ${plural(lost, "line")} of the log (notes, or changes to them) stayed lost.`,
    unknown > 0 &&
      `Repaired, but ${plural(unknown, "file")} had never been read whole, so what was lost is unknown.`,
    existsSync(aside) && `Damaged files are kept in ${aside} until you next erase a note.`,
    held.length === 0
      ? "No other note was touched."
      : `Withheld from agents, as they may have been made private, corrected or erased: ${plural(held.length, "note")} (${ids}).
Answer for each in the app's Review, or release all with carryover repair --release.`,
  ]
    .filter(Boolean)
    .join("\n");
}

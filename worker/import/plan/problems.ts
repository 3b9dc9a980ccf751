/** What an import reports, beside its counts. */
import type { LogRecord } from "../../log/format/records.ts";
import type { Entry } from "../../log/state/entry.ts";
import { isConfidential } from "../../notes/audience.ts";
import type { Problem } from "../../report.ts";
import { oneLine, type Skipped, wellFormed } from "../reading.ts";
import { goneFrom } from "./plan.ts";
import { CAUTIONS, type FilePlan, UPDATES } from "./step.ts";

const HELD = "This looks like it holds a password or a key, so no agent gets it until you answer in Review.";

/** The lines that the gate held back as secrets. */
export function heldIn(plans: readonly FilePlan[], records: readonly LogRecord[]): Problem[] {
  const held = new Set(
    records.flatMap((mark) => (mark.type === "mark" && mark.why === "secret" ? mark.id : [])),
  );
  return (held.size > 0 ? plans : []).flatMap(({ reading: { name: file }, steps }) =>
    steps.flatMap(({ id, note }) => (held.delete(id) ? { file, line: note.draft.line, message: HELD } : [])),
  );
}

export function skippedIn({
  reading: { refused, skipped },
  problems,
}: FilePlan): (Partial<Skipped> & Problem)[] {
  return refused ? [refused] : skipped.concat(problems);
}

/** For a caller that saw no preview: what the import does to notes that are there. */
export function changesIn(plans: readonly FilePlan[], now: number, retractGone = false): Problem[] {
  const fate = retractGone ? "It is retracted." : "It stays current; --retract-gone retracts it.";
  const quoted = (entry: Entry): string =>
    isConfidential(entry) ? "" : ` (“${wellFormed(oneLine(entry.text).slice(0, 100))}”)`;
  return plans.flatMap((plan): Problem[] => [
    ...plan.steps.flatMap(({ note: { draft }, change, replaces, updates = [] }) =>
      [
        ...(change === "changed"
          ? [`This replaces the note ${replaces.map(({ id }) => id).join(", ")}.`]
          : []),
        ...updates.map((update) => UPDATES[update]),
      ].map((message) => ({ file: plan.reading.name, line: draft.line, message })),
    ),
    ...goneFrom(plan, now).map((entry) => ({
      file: plan.reading.name,
      message: `The note ${entry.id}${quoted(entry)} has left this file. ${fate}`,
    })),
  ]);
}

/** A line for which the person has chosen needs no caution. */
export function problemsOf(plan: FilePlan, choices: Record<string, unknown>): Problem[] {
  const file = plan.reading.name;
  const cautions = plan.steps.flatMap(({ id, caution, note }) =>
    caution && !choices[id]
      ? {
          file,
          line: note.draft.line,
          message: `${CAUTIONS[caution]} Untick Private on the note to let agents have it.`,
        }
      : [],
  );
  const skipped = skippedIn(plan).flatMap(({ line, message, kept }) =>
    kept ? [] : line === undefined ? { file, message } : { file, line, message },
  );
  return [...skipped, ...cautions];
}

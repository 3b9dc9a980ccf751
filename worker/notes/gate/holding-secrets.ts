/** An agent's secret is refused. A person's is kept from agents until they answer, unless they already have. */
import { WORDED } from "../../log/format/attributes.ts";
import { type LogRecord, NOTEBOOK, oneOf } from "../../log/format/records.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { Writer } from "../../log/writer.ts";
import { hidingOf } from "../audience.ts";
import { findSecrets, type Secret, secretRefusal } from "../secrets.ts";
import { trialOf } from "./trial.ts";

export function holdSecrets(writer: Writer): void {
  const found: { id: string; secret: Secret; value: string }[] = [];
  for (const record of writer.records)
    for (const words of wordsIn(record, writer.by))
      for (const secret of findSecrets(words))
        found.push({ id: record.id, secret, value: words.slice(secret.start, secret.end) });
  const trial = trialOf(writer, found);
  const held = new Set<string>();
  for (const { id, secret, value } of found) {
    const entry = trial.get(id);
    if (entry && isAllowed(writer.state, trial, entry, value)) continue;
    // Nothing could hold a summary back.
    if (writer.by || !entry) throw secretRefusal(secret);
    const hiding = hidingOf(entry);
    if (hiding !== "private" && hiding !== "excluded") held.add(id);
  }
  for (const target of held) writer.exclude(target, "secret");
}

/** The reason for a retraction reaches no agent, so only an agent's own is looked at. */
function wordsIn(record: LogRecord, agent?: string): string[] {
  if (record.type === "note") return wordsOf(record);
  const isWorded = record.type === "mark" && (agent ? record.id !== NOTEBOOK : oneOf(WORDED, record.key));
  return isWorded || record.type === "summary" ? [record.text] : [];
}

function wordsOf({ text, attributes }: Pick<Entry, "text" | "attributes">): string[] {
  return [text, ...WORDED.flatMap((name) => (attributes[name] ? String(attributes[name]) : []))];
}

/** The person let a version with this very value go to agents. */
function isAllowed(state: State, trial: State, { id }: Entry, value: string): boolean {
  return trial.links
    .chainOf(id)
    .flatMap((member) => state.get(member) ?? trial.get(member) ?? [])
    .filter(({ lineId }) => trial.marks.value(lineId, "excluded") === "no")
    .some((version) => wordsOf(version).some((words) => words.includes(value)));
}

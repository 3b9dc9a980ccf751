import { type Entry, isListed } from "../log/state/entry.ts";
import { findNote } from "../log/state/lookup.ts";
import type { Writer } from "../log/writer.ts";
import { isWaiting } from "../notes/requests.ts";
import { invalid } from "../refusal.ts";
import type { CardType } from "./card-types.ts";
import { ANSWERS, type Effect, putOff } from "./cards.ts";
import { settleConflict } from "./conflicts.ts";

export function settle(writer: Writer, type: CardType, ids: string[], answer: string, of?: string): void {
  const isOnCard = (entry: Entry): boolean =>
    isListed(entry) || (type === "request" && isWaiting(writer.state, entry));
  const entries = [...new Set(ids.map((id) => findNote(writer.state, id, isOnCard)))];
  const isAboutSeveral = type === "conflict" || type === "replacement";
  if (entries.length < (isAboutSeveral ? 2 : 1))
    throw invalid(
      `This card is about ${isAboutSeveral ? "different notes" : "a note"}. Pass the ids of its notes as a list.`,
    );
  // Another tab or an agent may have been quicker. A newer note that was replaced in turn still outdates the older.
  const isOvertaken = entries[0].replaced || entries.some(({ standing }) => standing.retracted);
  if (isOvertaken && type !== "conflict")
    throw invalid(
      "A note on this card was replaced or retracted in the meantime, so nothing was changed. Look at the next question.",
    );
  if (answer === "later") putOff(writer, entries[0], of ?? type);
  else if (type === "conflict") settleConflict(writer, entries, answer);
  else if (type === "unmerged")
    for (const entry of entries) effectOf(ANSWERS[type], answer)(writer, entry, entry);
  else effectOf(ANSWERS[type], answer)(writer, entries[0], entries[1], of);
}

function effectOf(effects: Record<string, Effect>, answer: string): Effect {
  if (Object.hasOwn(effects, answer)) return effects[answer];
  const answers = Object.keys(effects).join(", ");
  throw invalid(`“${answer}” is no answer to this card. Choose one of: ${answers}.`);
}

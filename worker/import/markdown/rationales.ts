/** A log of decisions gives each reason a heading of its own. Apart from its decision, a reason says nothing. */
import { MAX_TEXT } from "../../log/format/records.ts";
import type { Calendar } from "../dates/dates.ts";
import { extend, type Passage, standsApart, type Words } from "./passages.ts";

const EXPLAINS =
  /^(?:rationale|reasons?|reasoning|why|justification|motivation|consequences|implications|impact|trade-?offs|alternatives(?: considered)?|implementation details|begründung|raison|razón)\W*$/i;

export function withRationales(passages: readonly Passage[], calendar: Calendar): Passage[] {
  const result: Passage[] = [];
  let said: Words[] = [];
  let isDecision = false;
  /** The heading of the reason being read, and whether a note holds its name yet. */
  let reason: { heading: Passage & { text: string }; isNamed: boolean } | undefined;
  const endReason = (): void => {
    if (reason && !reason.isNamed) result.push(reason.heading);
    reason = undefined;
  };
  for (const passage of passages) {
    const decision = said.at(-1);
    if ("depth" in passage) {
      endReason();
      if (decision && (isDecision || said.length === 1) && EXPLAINS.test(passage.text)) {
        reason = { heading: passage, isNamed: false };
        continue;
      }
      [said, isDecision] = [[], /decision/i.test(passage.text)];
    } else if ("text" in passage) {
      const text = [passage.leadIn, passage.text].filter(Boolean).join(" ");
      const fits = decision && decision.text.length + text.length < MAX_TEXT - 100;
      const label = /^([^:]{1,30}): /.exec(text)?.[1] ?? "";
      if (!reason && fits && EXPLAINS.test(label) && !standsApart(passage.text, calendar)) {
        extend(decision, text);
        continue;
      }
      if (reason && fits && !passage.date && !standsApart(passage.text, calendar)) {
        extend(decision, reason.isNamed ? text : `${reason.heading.text.replace(/\W*$/, ":")} ${text}`);
        reason.isNamed = true;
        continue;
      }
      endReason();
      said.push(passage);
    }
    result.push(passage);
  }
  endReason();
  return result;
}

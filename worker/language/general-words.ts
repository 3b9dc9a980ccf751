import { termOf } from "./terms.ts";

/** English words of time, amount and doing that turn up in any subject, so that sharing one says nothing. */
const GENERAL = new Set(
  `today tonight tomorrow yesterday now ago morning evening day week month year time last next first second early late
  always never every often still already finally anymore yet soon ever since
  one two three four five ten half many much little lot few whole less least enough another around about almost
  new old good bad best better big small large long short high low great real really right well like back away
  get go make take use put keep come give let want need try start stop end finish find see look say tell think know
  turn set change switch add happen seem thing stuff way part kind even instead mostly maybe actually`
    .split(/\s+/)
    .map(termOf),
);

/** Takes a folded word. */
export function isGeneralWord(word: string): boolean {
  return GENERAL.has(termOf(word));
}

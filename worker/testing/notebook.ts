import { Core } from "../api/core.ts";
import { DAY } from "../language/time.ts";
import { parseLine } from "../log/format/parse.ts";
import { viewOf } from "../log/state/view.ts";
import { notebookOf } from "../notebook.ts";
import { browserFolder } from "../platform/browser/folder.ts";
import { memoryPlatform } from "../platform/memory/platform.ts";
import { MemoryStore } from "../platform/memory/store.ts";
import { devices, seededBytes } from "./random.ts";

/** The whole worker over a store in memory, with a clock that the test moves. Any port can be given. */
export function testNotebook({
  now = "2026-06-01T12:00:00Z",
  offset = 0,
  seed = ++devices.count,
  store = new MemoryStore(),
  ...ports
} = {}) {
  let time = Date.parse(now);
  const clock = { now: () => time, offsetAt: () => offset };
  const random = seededBytes(seed);
  const core = new Core({ ...memoryPlatform(), store, clock, random, folder: browserFolder, ...ports });
  const { ledger } = core;
  return {
    ...notebookOf(core),
    core,
    ledger,
    store,
    view: (asOf?: string) => ({ ...viewOf(ledger.state, clock, asOf), host: core }),
    setTime(iso: string) {
      time = Date.parse(iso);
    },
    passDays(days: number) {
      time += days * DAY;
    },
    lines: () => ledger.state.lines().sort(),
    /** Takes in lines as sync would. */
    merge: (lines: string[]) => ledger.commit((writer) => lines.map((line) => writer.add(parseLine(line)))),
  };
}

/** `npm run simulate:rules`: takes each rule of sync out of a copy of the engine. The simulation must notice. */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const SEEDS = 2000;
const COPIES = new URL("../../../.cache/without-rules/", import.meta.url);

/** The rule, then a file under worker/, the code that keeps the rule, and code that does not. */
const RULES = [
  [
    "What the remote lacks is sent again",
    "sync/engine/engine.ts",
    "isTidy && memory.isInStep(ledger)",
    "isTidy && memory.known.linesHeld >= state.lineCount",
  ],
  [
    "A segment counts only once verified",
    "sync/engine/engine.ts",
    "batch.filter(({ flaw }) => !flaw)",
    "batch",
  ],
  [
    "The replacement is written before anything is deleted",
    "sync/engine/engine.ts",
    "if (!(await this.upload(",
    "await this.remove(plan.replaced); if (!(await this.upload(",
  ],
  [
    "Only segments that were read are deleted",
    "sync/engine/engine.ts",
    "[...plan.replaced, ...this.torn]",
    "[...plan.replaced, ...this.torn, ...this.outcome.unreadable.map(({ name }) => name)]",
  ],
  [
    "A replacement repeats every line",
    "sync/engine/compaction.ts",
    "for (const place of places) wanted.add(place)",
    "for (const place of places) if (copies[place] === 1) wanted.add(place)",
  ],
  ["Each segment has a nonce", "sync/engine/segment.ts", "randomId(random)", "0"],
  ["An upload is read back", "sync/engine/engine.ts", "stored && isIntact(name, stored)", "stored"],
  [
    "A writer deletes its torn upload",
    "sync/engine/engine.ts",
    "if (!remote.tidiesItself) memory.known.unsure.push(name);",
    "",
  ],
  [
    "Segments with erased text are rewritten",
    "sync/engine/compaction.ts",
    "holdsErased || needsKey",
    "needsKey",
  ],
  [
    "A line that the store has lost is fetched again",
    "sync/engine/engine.ts",
    "this.readInto.get(name) !== era",
    "false",
  ],
  ["A stub beats the note's line", "log/admit.ts", "erasures.redact(record) ?? []", "record"],
  ["Plain segments get encrypted", "sync/engine/compaction.ts", "holdsErased || needsKey", "holdsErased"],
  ["An encrypted remote stays so", "sync/encryption/unlock.ts", "known.encrypted ||=", "known.encrypted ="],
  ["An encrypted remote takes no plain file", "sync/engine/engine.ts", " && !intruders.has(name)", ""],
  [
    "A home remembers its segments",
    "platform/node/home/inventory.ts",
    "!isStored && quietly",
    "false && quietly",
  ],
  [
    "A repair holds what may have lost a mark",
    "sync/repair.ts",
    "suspectsIn(writer.state).filter(mayBeGiven)",
    "[]",
  ],
  ["Small segments are merged", "sync/engine/compaction.ts", "small.length <= SMALL_SEGMENTS", "true"],
];

async function firstFailure(simulate) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const error = await simulate(seed).then(
      () => undefined,
      (error) => error,
    );
    if (error) return error.message.split("\n")[0];
  }
}

for (const [index, [rule, file, kept, broken]] of RULES.entries()) {
  const copy = new URL(`${index}/`, COPIES);
  cpSync(new URL("../../", import.meta.url), copy, { recursive: true });
  const source = readFileSync(new URL(file, copy), "utf8");
  if (!source.includes(kept))
    throw new Error(`worker/${file} no longer holds “${kept}”. Update this script.`);
  writeFileSync(new URL(file, copy), source.replace(kept, broken));
  const failure = await firstFailure((await import(`${copy}sync/testing/simulation.ts`)).simulate);
  console.log(`${rule}: ${failure ?? `NOT NOTICED in ${SEEDS} seeds`}`);
  if (!failure) process.exitCode = 1;
}
rmSync(COPIES, { recursive: true });

/** What every store, folder and lock must do. It needs no test runner, so that it also runs in a browser. */
import { parseLine } from "../../log/format/parse.ts";
import { stubOf } from "../../log/format/spell.ts";
import { Ledger } from "../../log/ledger.ts";
import { systemClock, systemRandom } from "../standard.ts";

function same(actual, expected, when = "") {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${when} expected ${wanted?.slice(0, 300)}, got ${got?.slice(0, 300)}`);
}

const failureOf = (promise) =>
  promise.then(
    () => "none",
    ({ name }) => name,
  );
const ID_LETTERS = "23456789abcdefgh";

function note(n, text = `Note ${n}`) {
  const id = n
    .toString(16)
    .padStart(16, "0")
    .replace(/./g, (digit) => ID_LETTERS[Number.parseInt(digit, 16)]);
  return `2026-06-01T12:00:00.000Z note ${id} n=${n} | ${text}`;
}

const notes = (from, to) => Array.from({ length: to - from }, (_, index) => note(from + index));
const SECRET = note(9000, "The code is xyzzy");
const STUB = stubOf(parseLine(SECRET));

/** Another tab, or another process. */
async function writerOn(rig) {
  const ledger = new Ledger(await rig.open(), systemClock, systemRandom);
  await ledger.catchUp();
  return {
    store: ledger.store,
    add: (lines, job) => ledger.commit((writer) => lines.map((line) => writer.add(parseLine(line))), { job }),
    saveCheckpoint: () => ledger.saveCheckpoint(),
    commit: (plan) => ledger.commit(plan),
    lines: () => ledger.catchUp().then(() => ledger.state.lines().sort()),
  };
}

const reopened = async (rig) => (await writerOn(rig)).lines();
const holdsSecret = async (rig) => (await rig.everything()).includes("xyzzy");

/** Runs `check` with a fault at each step of the storage in turn, until the work ends before the fault. */
async function atEachStep(newRig, fault, prepare, work, check) {
  for (let step = 0; ; step++) {
    const rig = await newRig();
    const writer = await writerOn(rig);
    await prepare(writer);
    const mend = rig.failAt?.(step, fault) ?? (() => false);
    const failure = await failureOf(work(writer));
    const wasReached = mend();
    await check(rig, failure, `At step ${step}:`, writer);
    if (!wasReached) return same([failure, step > 0], ["none", "failAt" in rig], "Without a fault:");
  }
}

/**
 * `newRig()` gives empty storage: `open()` a store on it, `everything()` its raw content, and, if it has steps
 * that can fail, `failAt(step, "crash" | "full")`, whose result ends the fault and tells whether it came.
 */
export const STORE_CONTRACT = {
  async "gives back each line, of any size and script"(newRig) {
    const rig = await newRig();
    const lines = [...notes(0, 3000), note(3001, "記憶 🧠 Škoda"), note(3002, "long ".repeat(30_000).trim())];
    same(await reopened(rig), []);
    await (await writerOn(rig)).add(lines);
    same(await reopened(rig), lines.toSorted());
  },

  async "stores nothing of a commit that fails or is cancelled"(newRig) {
    const rig = await newRig();
    const writer = await writerOn(rig);
    const failing = (plan) => {
      plan.add(parseLine(note(1)));
      throw new RangeError("No");
    };
    same(await failureOf(writer.commit(failing)), "RangeError");
    same(
      await failureOf(writer.add(notes(0, 50), { signal: AbortSignal.abort(), progress() {} })),
      "Cancelled",
    );
    same([await writer.lines(), await reopened(rig)], [[], []]);
  },

  async "a plan sees another writer's lines, and neither loses any"(newRig) {
    const rig = await newRig();
    const writers = [await writerOn(rig), await writerOn(rig)];
    for (let n = 0; n < 70; n++) {
      same((await writers[n % 2].commit(({ state }) => state.lineCount)).result, n);
      await writers[n % 2].add([note(n)]);
    }
    for (const writer of [...writers, await writerOn(rig)]) same(await writer.lines(), notes(0, 70));
  },

  async "erasing reaches the storage, the cache and the other writer"(newRig) {
    const rig = await newRig();
    const [eraser, other] = [await writerOn(rig), await writerOn(rig)];
    await other.add([SECRET, note(1)]);
    await other.store.cache.set("index", "xyzzy");
    await other.store.local.set("setting", 1);
    same(await holdsSecret(rig), true);
    await eraser.add([STUB]);
    same(await holdsSecret(rig), false);
    // The other has not heard of it yet.
    await other.store.cache.set("index", "xyzzy");
    await other.add([SECRET]);
    same(await holdsSecret(rig), false);
    same([await other.lines(), await other.store.local.get("setting")], [[STUB, note(1)], 1]);
  },

  async "erasing reaches each line of a note, wherever and however it was written"(newRig) {
    const rig = await newRig();
    const writer = await writerOn(rig);
    const secrets = [9000, 9001, 9002].map((n) => note(n, `The code is xyzzy${n}`));
    const marks = secrets.map(
      (line) =>
        `2026-06-02T12:00:00.000Z mark ${parseLine(line).id} key=source value=yes | ${line.slice(-9)}`,
    );
    await writer.add([secrets[0], ...notes(0, 1200), secrets[1], ...notes(1200, 2400), marks[0]]);
    for (const lines of [[marks[1]], notes(2400, 2600), [secrets[2]], notes(2600, 2800), [marks[2]]])
      await writer.add(lines);
    for (const secret of secrets) {
      const isStored = async () => (await rig.everything()).includes(secret.slice(-9));
      same(await isStored(), true);
      await writer.add([stubOf(parseLine(secret))]);
      same(await isStored(), false);
    }
    same(await (await writerOn(rig)).lines(), await writer.lines());
  },

  async "a checkpoint comes back with its place in the log, until an erasure"(newRig) {
    const rig = await newRig();
    const writer = await writerOn(rig);
    await writer.add([SECRET, note(1)]);
    await writer.saveCheckpoint();
    await writer.add([note(2)]);
    const store = await rig.open();
    const { bytes, cursor } = await store.checkpoint();
    same(new TextDecoder().decode(bytes).includes("xyzzy"), true);
    same((await store.read(cursor)).chunks, [`${note(2)}\n`]);
    same(await (await writerOn(rig)).lines(), [note(1), note(2), SECRET]);
    await writer.add([STUB]);
    await store.keepCheckpoint([bytes], cursor);
    same([await (await rig.open()).checkpoint(), await holdsSecret(rig)], [undefined, false]);
  },

  async "keeps values apart by key, and lists them"(newRig) {
    const rig = await newRig();
    const keys = ["a/B", "a/b", `a/../記憶 %41${"/".repeat(400)}`, "b"];
    for (const part of ["local", "cache"]) {
      const values = (await rig.open())[part];
      for (const key of keys) await values.set(key, { key, bytes: Uint8Array.of(1, 2) });
      await values.delete("b");
      await values.delete("b");
      const again = (await rig.open())[part];
      same(await again.keys("a/"), keys.slice(0, 3).sort());
      for (const key of keys.slice(0, 3)) same(await again.get(key), { key, bytes: Uint8Array.of(1, 2) });
      same(await again.get("b"), undefined);
    }
  },

  "a full disk refuses a commit whole, and the next one goes through": (newRig) =>
    atEachStep(
      newRig,
      "full",
      (writer) => writer.add([note(0)]),
      (writer) => writer.add(notes(1, 1500)),
      async (rig, failure, when, writer) => {
        same(["none", "StorageFull"].includes(failure), true, `${when} ${failure}`);
        const expected = notes(0, failure === "none" ? 1500 : 1);
        same([await writer.lines(), await reopened(rig)], [expected, expected], when);
        await writer.add([note(1500)]);
        same(await reopened(rig), [...expected, note(1500)], when);
      },
    ),

  "a crash in a commit, or in the tidying after it, leaves all of it or none": (newRig) =>
    atEachStep(
      newRig,
      "crash",
      async (writer) => {
        for (const line of notes(0, 24)) await writer.add([line]);
      },
      (writer) => writer.add(notes(24, 1500)),
      async (rig, failure, when) => {
        const lines = await reopened(rig);
        same(lines, notes(0, failure === "none" || lines.length > 24 ? 1500 : 24), when);
      },
    ),

  "a crash in an erasure leaves the note whole, or gone from everywhere": (newRig) =>
    atEachStep(
      newRig,
      "crash",
      async (writer) => {
        await writer.add([SECRET, note(1)]);
        await writer.store.cache.set("index", "xyzzy");
      },
      (writer) => writer.add([STUB]),
      async (rig, failure, when) => {
        const lines = await reopened(rig);
        const isErased = failure === "none" || lines.includes(STUB);
        same(lines, isErased ? [STUB, note(1)] : [note(1), SECRET], when);
        same(await holdsSecret(rig), !isErased, when);
      },
    ),
};

/** For a store of numbered rows, whose rig also has `loseRowsAfter(key)`. */
export const ROWS_CONTRACT = {
  async "erases a note in a row that took a lost one's key"(newRig) {
    const rig = await newRig();
    await (await writerOn(rig)).add(notes(0, 3000));
    await rig.loseRowsAfter(1);
    const writer = await writerOn(rig);
    await writer.add([SECRET]);
    await writer.add([STUB]);
    same(await holdsSecret(rig), false);
  },

  async "a checkpoint does not stand for rows that took lost ones' keys"(newRig) {
    const rig = await newRig();
    const first = await writerOn(rig);
    await first.add(notes(0, 1500));
    await first.saveCheckpoint();
    await rig.loseRowsAfter(1);
    const second = await writerOn(rig);
    await second.add(notes(2000, 4000));
    same(await reopened(rig), await second.lines());
  },
};

/** `newRig()` gives an empty folder: `open()` the port on it, its `handle`, and `destroy()`. */
export const FOLDER_CONTRACT = {
  async "writes, lists and removes files"(newRig) {
    const folder = (await newRig()).open();
    await folder.write("a 記憶.md", "old");
    await folder.write("a 記憶.md", new Blob(["nëw"]));
    await folder.write("c", Uint8Array.of(1));
    const listed = (await folder.list()).map(({ name, size }) => [name, size]);
    same(listed.sort(), [
      ["a 記憶.md", 4],
      ["c", 1],
    ]);
    same(await (await folder.read("a 記憶.md")).text(), "nëw");
    await folder.remove("c");
    await folder.remove("c");
    same(await folder.read("c"), null);
  },

  async "knows itself, and tells a missing folder from a missing file"(newRig) {
    const [rig, other] = [await newRig(), await newRig()];
    const folder = rig.open();
    same([await folder.isSame(rig.handle), await folder.isSame(other.handle)], [true, false]);
    await rig.destroy();
    for (const work of [() => folder.list(), () => folder.read("a"), () => folder.write("a", "")])
      same(await failureOf(work()), "NotFoundError");
  },
};

/** `newRig()` gives `open()`, which gives a lock of another instance. */
export const LOCK_CONTRACT = {
  async "runs work of one name in turn, also after a failure, and other names meanwhile"(newRig) {
    const rig = await newRig();
    let [inside, most] = [0, 0];
    const work = async (lock) => {
      most = Math.max(most, ++inside);
      await lock("other", () => new Promise((resolve) => setTimeout(resolve, 5)));
      inside--;
      throw new RangeError("No");
    };
    const locks = [rig.open(), rig.open()];
    const ends = await Promise.all(
      [...locks, ...locks].map((lock) => failureOf(lock("one", () => work(lock)))),
    );
    same([most, ends], [1, Array(4).fill("RangeError")]);
  },
};

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "vite";
import { beforeAll, expect, test, vi } from "vitest";
import { openNotebook } from "../../../notebook.ts";
import { failDiskAt, filesUnder, temporaryFolder, textUnder } from "../../testing/home.ts";
import { nodePlatform } from "../platform.ts";

const open = (home, warn = (message) => expect.fail(message)) => openNotebook(nodePlatform(home, warn));
const textsIn = async (notebook) => (await notebook.notes()).notes.map(({ text }) => text).sort();
let script = "";

beforeAll(async () => {
  const outDir = fs.mkdtempSync(join(tmpdir(), "carryover-writer-"));
  const rolldownOptions = { output: { entryFileNames: "writer.mjs", chunkFileNames: "[hash].mjs" } };
  await build({
    ...{ configFile: false, publicDir: false, logLevel: "error", ssr: { noExternal: true } },
    build: { ssr: "worker/platform/testing/writer-process.ts", outDir, rolldownOptions },
  });
  script = join(outDir, "writer.mjs");
  return () => fs.rmSync(outDir, { recursive: true });
});

function writer(...args) {
  const child = spawn(process.execPath, [script, ...args.map(String)]);
  const said = { out: "", err: "" };
  child.stdout.on("data", (data) => (said.out += data));
  child.stderr.on("data", (data) => (said.err += data));
  const ended = once(child, "close").then(([code]) => ({
    code,
    err: said.err,
    stored: said.out.split("\n").slice(0, -1),
  }));
  return { child, ended };
}

test("twenty processes that write and erase at once lose nothing, refuse nothing and keep nothing erased", async () => {
  const home = temporaryFolder();
  const writers = Array.from({ length: 20 }, (_, n) =>
    n < 18 ? writer(home, n, 15) : writer(home, n, 6, "erase"),
  );
  const ends = await Promise.all(writers.map(({ ended }) => ended));
  expect(ends.map(({ code, err }) => [code, err])).toEqual(Array(20).fill([0, ""]));
  expect(textUnder(home)).not.toContain("xyzzy");
  const stored = ends.flatMap((end) => end.stored);
  expect(stored).toHaveLength(18 * 15);
  expect((await textsIn(open(home))).filter(Boolean)).toEqual(stored.sort());
});

test("a process that is killed loses nothing that it called stored, and leaves nothing behind", async () => {
  const home = temporaryFolder();
  const killedAfter = async (millis) => {
    const { child, ended } = writer(home, millis, 100_000);
    await once(child.stdout, "data");
    setTimeout(() => child.kill("SIGKILL"), millis);
    return (await ended).stored;
  };
  const stored = (await Promise.all([0, 7, 19, 43, 90, 170].map(killedAfter))).flat();
  expect(await textsIn(open(home))).toEqual(expect.arrayContaining(stored));
  expect(filesUnder(home).filter((path) => !/(carryover-\w{64}\.txt|inventory\.bin)$/.test(path))).toEqual(
    [],
  );
});

test("four thousand single writes leave few files, and rewrite each line few times", async () => {
  const home = temporaryFolder();
  let bytes = 0;
  const write = fs.writeFileSync;
  // Flushing is most of the time, and changes nothing that is counted here.
  vi.spyOn(fs, "fsyncSync").mockImplementation(() => {});
  vi.spyOn(fs, "writeFileSync").mockImplementation((path, content) => {
    if (path.startsWith(join(home, "log"))) bytes += content.length;
    write(path, content);
  });
  const notebook = open(home);
  for (let n = 0; n < 4000; n++) await notebook.note({ text: `Note number ${n}` });
  vi.restoreAllMocks();
  expect(filesUnder(join(home, "log")).length).toBeLessThanOrEqual(24);
  expect(bytes / textUnder(join(home, "log")).length).toBeLessThan(12);
  expect((await open(home).notes({ limit: 0 })).total).toBe(4000);
});

test("reading makes no folder, and writing makes one that only its user can read", async () => {
  const home = join(temporaryFolder(), "new", ".carryover");
  expect(await textsIn(open(home))).toEqual([]);
  expect(fs.existsSync(home)).toBe(false);
  await open(home).note({ text: "First" });
  expect(fs.statSync(home).mode & 0o777).toBe(0o700);
});

test("a foreign file is named and left out, and erasing reaches a torn copy of a segment", async () => {
  const home = temporaryFolder();
  const { id } = await open(home).note({ text: "The code is xyzzy" });
  const [whole] = filesUnder(join(home, "log"));
  await open(home).note({ text: "Kept" });
  const torn = join(home, "log", `copy of ${basename(whole)}`);
  fs.writeFileSync(torn, fs.readFileSync(whole).subarray(0, -14));
  fs.writeFileSync(join(home, "log", "shopping.txt"), "Milk");
  fs.writeFileSync(join(home, "log", ".DS_Store"), "");
  const warnings = [];
  const notebook = open(home, (message) => warnings.push(message));
  expect(await textsIn(notebook)).toEqual(["Kept", "The code is xyzzy"]);
  await notebook.erase(id);
  expect(warnings.sort()).toEqual([expect.stringMatching(/shopping.txt is no part of the log.*Move it/)]);
  expect(textUnder(home)).not.toContain("xyzzy");
  expect(textUnder(home)).toContain("Milk");
});

test("a read-only folder can be read, and says why it cannot be written", async () => {
  const home = temporaryFolder();
  await open(home).note({ text: "Kept" });
  const mend = failDiskAt(0, "EROFS", ["mkdirSync", "unlinkSync", "rmSync"]);
  try {
    expect((await open(home).context()).text).toContain("Kept");
    await expect(open(home).note({ text: "More" })).rejects.toThrow(
      /is read-only.*Nothing was changed. Allow .* sandbox(?!.*--home)/,
    );
  } finally {
    mend();
  }
  expect(await textsIn(open(home))).toEqual(["Kept"]);
});

test("a file in the home folder's place is named", async () => {
  const home = join(temporaryFolder(), "file");
  fs.writeFileSync(home, "");
  await expect(open(home).notes()).rejects.toThrow(/A file stands where the folder .* should be/);
});

test("a started notebook hears of another's note by itself", async () => {
  const home = temporaryFolder();
  const notebook = open(home);
  await notebook.start();
  await notebook.opened();
  await open(home).note({ text: "News" });
  await expect.poll(() => textsIn(notebook)).toEqual(["News"]);
  await notebook.close();
});

/** What version 1 wrote must open for ever. Never write these fixtures anew. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { isAvailable } from "../../scripts/servers.ts";
import { decryptBackup } from "./encryption/age-file.ts";
import { fingerprintsOf } from "./engine/fingerprints.ts";
import { memoryRemote, testDevice } from "./testing/devices.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");
const PASSPHRASE = "fixture pässphrase";
const LOG = readFileSync(join(FIXTURES, "log-v1.txt"), "utf8");
const exportOf = async (device) => (await device.exportLog()).text();

test.each([
  ["plain-v1", undefined],
  ["encrypted-v1", PASSPHRASE.normalize("NFD")],
])("the remote %s gives its log, and is left as it is", async (folder, passphrase) => {
  const remote = memoryRemote();
  for (const name of readdirSync(join(FIXTURES, folder)))
    remote.files.set(name, readFileSync(join(FIXTURES, folder, name)));
  const device = testDevice();
  expect(await device.round(remote, passphrase)).toEqual({ sent: 0, received: 4, unreadable: [] });
  expect(await exportOf(device)).toBe(LOG);
  expect(remote.requests).toEqual(["list", "get", "get"]);
});

test("the encrypted backup gives its log", async () => {
  const backup = readFileSync(join(FIXTURES, "carryover-backup-2026-06-04.age"));
  expect(new TextDecoder().decode(await decryptBackup(backup, PASSPHRASE))).toBe(LOG);
});

test("stored fingerprints keep their meaning", () => {
  expect([...fingerprintsOf(["a line", "記憶"])]).toEqual([126897424, 3025424149, 4258200612, 175968500]);
});

describe.runIf(isAvailable("age") && isAvailable("script"))("the commands in docs/reference/sync.md", () => {
  const docs = readFileSync(join(import.meta.dirname, "../../docs/reference/sync.md"), "utf8");
  const [forBackup, forRemote] = [...docs.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands);

  function temporary(files = []) {
    const folder = mkdtempSync(join(tmpdir(), "carryover-age-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, bytes] of files) writeFileSync(join(folder, name), bytes);
    return folder;
  }

  /** age asks for a passphrase on a terminal only, and `script` gives it one. */
  function run(commands, cwd) {
    const home = temporary([["commands.sh", commands]]);
    const { status, stdout } = spawnSync("script", ["-qec", 'sh "$HOME/commands.sh"', "/dev/null"], {
      cwd,
      env: { ...process.env, HOME: home, SHELL: "/bin/sh" },
      input: `${PASSPHRASE}\n`,
      timeout: 60_000,
    });
    expect(status, String(stdout)).toBe(0);
    return readFileSync(join(home, "carryover.txt"), "utf8");
  }

  async function imported(text) {
    const device = testDevice();
    expect((await device.importFiles([new File([text], "carryover.txt")])).problems).toEqual([]);
    return exportOf(device);
  }

  test("read the fixtures", async () => {
    expect(run(forBackup, FIXTURES)).toBe(LOG);
    expect(await imported(run(forRemote, join(FIXTURES, "encrypted-v1")))).toBe(LOG);
  });

  test("read what this release writes", async () => {
    const [device, remote] = [testDevice(), memoryRemote()];
    for (const text of ["The gate code is 4711", "Zoë prefers tea"]) {
      await device.note({ text });
      await device.round(remote, PASSPHRASE);
    }
    const log = await exportOf(device);
    expect(await imported(run(forRemote, temporary(remote.files)))).toBe(log);
    const { file } = await device.backupFile({ passphrase: PASSPHRASE });
    expect(run(forBackup, temporary([[file.name, new Uint8Array(await file.arrayBuffer())]]))).toBe(log);
  });
});

/** What must hold at the end of a simulation. */
import assert from "node:assert/strict";
import { isEncryptedName } from "../../log/format/segment-names.ts";
import { deleteIfUnreadable } from "../connection.ts";
import { SMALL_SEGMENTS } from "../engine/compaction.ts";
import { isIntact, openSegment } from "../engine/segment.ts";
import { memoryRemote, testKeyring } from "./devices.ts";
import { NEWER_NAME } from "./newer.ts";

export const FOREIGN = "shopping list.txt";
export const PLANTED = "0000000000000000";

/** If every device were lost now, a new one would still get all that a round had delivered. */
export async function checkDelivered(run) {
  const copy = memoryRemote();
  for (const [name, bytes] of run.remote.files) copy.files.set(name, bytes);
  const newcomer = run.boot({});
  const { unreadable } = await newcomer.round(copy, run.devices[0].passphrase);
  // Plain files from before the passphrase are reported, and the person imports them.
  for (const { name } of unreadable.filter(({ flaw }) => flaw === "plain"))
    await newcomer.merge((await openSegment(name, copy.files.get(name))).records.map(({ line }) => line));
  for (const id of run.delivered) assert(newcomer.ledger.state.get(id), `the remote lost the note ${id}`);
}

export async function settle({ remote, devices }) {
  for (let sweep = 0; sweep < 6; sweep++) {
    remote.requests.length = 0;
    for (const { notebook, passphrase } of devices) await notebook.round(remote, passphrase);
    if (!remote.requests.some((request) => request === "put" || request === "delete")) return;
  }
  assert.fail("the devices never stop writing");
}

export async function checkOutcome(run) {
  await checkDevices(run);
  await checkRemote(run);
  await checkRest(run);
}

async function checkDevices(run) {
  const { remote, devices, words } = run;
  const [{ notebook, passphrase }] = devices;
  const { state } = notebook.ledger;
  const newcomer = run.boot({});
  await newcomer.round(remote, passphrase);
  for (const other of [newcomer, ...devices.map((device) => device.notebook)])
    assert.deepEqual(other.lines(), notebook.lines(), "the devices differ");
  assert(!state.get(PLANTED), "a planted segment was merged");
  for (const { wrote, erased } of devices) {
    for (const id of wrote)
      assert(state.get(id)?.erased || state.get(id)?.text.endsWith(words.get(id)), `lost ${id}`);
    for (const id of erased) assert(state.get(id)?.erased, `the erased note ${id} came back`);
  }
}

async function checkRemote(run) {
  const { files } = run.remote;
  const [{ notebook, passphrase }] = run.devices;
  const { unreadable } = (await notebook.connection(run.remote, passphrase)).memory.known;
  const isReported = (name) => unreadable.some((file) => file.name === name && file.flaw === "plain");
  const readable = run.segments().filter((name) => isIntact(name, files.get(name)) && !isReported(name));
  const keyring = passphrase && testKeyring(passphrase);
  let stored = notebook.lines().join("\n");
  for (const name of readable) {
    assert.equal(isEncryptedName(name), Boolean(passphrase), "a plain segment stayed on an encrypted remote");
    const { records, flaw } = await openSegment(name, files.get(name), keyring);
    assert.equal(flaw, undefined);
    stored += records.map(({ line }) => line).join("\n");
  }
  for (const [id, word] of run.words)
    assert(!(notebook.ledger.state.get(id)?.erased && stored.includes(word)), "erased text is still stored");
  for (const { torn } of run.devices)
    assert(![...torn].some((name) => files.has(name)), "a torn upload stayed though its writer returned");
  assert(readable.length <= SMALL_SEGMENTS, "too many segments");
  assert(files.has(FOREIGN), "a foreign file was deleted");
  assert.equal(files.has(NEWER_NAME), "newer segment" in run.events, "a newer segment was deleted");
}

/** Once the person has deleted what is unreadable, a round is one listing. */
async function checkRest(run) {
  const { remote } = run;
  const [{ notebook, passphrase }] = run.devices;
  const connection = await notebook.connection(remote, passphrase);
  for (const { name } of connection.memory.known.unreadable)
    await deleteIfUnreadable(connection, run.count("unreadable file", name));
  remote.requests.length = 0;
  assert.deepEqual(await notebook.round(remote, passphrase), { sent: 0, received: 0, unreadable: [] });
  assert.deepEqual(remote.requests, ["list"]);
  assert.equal((await notebook.connection(remote, passphrase)).memory.waiting(notebook.ledger), 0);
}

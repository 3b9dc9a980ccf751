/**
 * Three devices on the real engine, with their requests interleaved one by one and every fault thrown in.
 * A seed repeats a run exactly. `simulate` throws if a promise of docs/reference/sync.md was broken.
 */
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hashInName, isEncryptedName } from "../../log/format/segment-names.ts";
import { isListed } from "../../log/state/entry.ts";
import { journalOf } from "../../log/state/timeline.ts";
import { HomeStore } from "../../platform/node/home/store.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import { seeded, seededBytes } from "../../testing/random.ts";
import { Keyring } from "../encryption/keyring.ts";
import { sealSegment } from "../engine/segment.ts";
import { fault } from "../remotes/remote.ts";
import { memoryRemote, testDevice } from "./devices.ts";
import { harmHome } from "./home-faults.ts";
import { NEWER, NEWER_NAME } from "./newer.ts";
import { checkDelivered, checkOutcome, FOREIGN, PLANTED, settle } from "./promises.ts";

const STEPS = 200;
const PASSPHRASE = "correct horse";
const PROJECTS = [null, "secret-project"];
const CLOCKS = ["2025-06-01T12:00:00Z", "2026-06-01T12:00:00Z", "2027-06-01T12:00:00Z"];

const plainOf = new WeakMap();

/** Encrypts with age, and remembers the way back, which would take most of a run. The last check does decrypt. */
class RememberingKeyring extends Keyring {
  async encrypt(plain, key) {
    const bytes = await super.encrypt(plain, key);
    plainOf.set(bytes, plain);
    return bytes;
  }

  async decrypt(bytes, key) {
    return plainOf.get(bytes) ?? super.decrypt(bytes, key);
  }
}

/** Gives how often each kind of event happened. */
export async function simulate(seed) {
  // age draws its own random bytes, and they end up in the files' names.
  const draw = seededBytes(seed);
  crypto.getRandomValues = (array) => {
    array.set(draw(array.length));
    return array;
  };
  // Every fifth run has command-line devices, as files are slow. Flushing them changes nothing here.
  const disk = seed % 5 === 0 ? fs.mkdtempSync(join(tmpdir(), "carryover-simulation-")) : undefined;
  const { fsyncSync } = fs;
  fs.fsyncSync = () => {};
  try {
    return await new Simulation(seed, disk).run();
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}`, { cause: error });
  } finally {
    delete crypto.getRandomValues;
    fs.fsyncSync = fsyncSync;
    if (disk) fs.rmSync(disk, { recursive: true });
  }
}

function storeIn(home) {
  return home && new HomeStore(home, () => {});
}

class Simulation {
  remote = memoryRemote();
  events = {};
  /** Each note's id, and the word that only its text, its source and summaries of it hold. */
  words = new Map();
  /** Notes that a round which ended well has taken to the remote. */
  delivered = new Set();
  backups = [];
  deleted = [];

  constructor(seed, disk) {
    this.next = seeded(seed);
    this.encryption = ["always", "added"][seed % 6] ?? "never";
    /** Whether the remote itself loses data. If not, it must hold all that was delivered. */
    this.isLossy = this.chance(0.6);
    this.remote.files.set(FOREIGN, new Uint8Array([1]));
    const homes = CLOCKS.map((_, place) => (disk && place !== 1 ? join(disk, `home ${place}`) : undefined));
    this.devices = CLOCKS.map((now, place) => ({
      now,
      home: homes[place],
      notebook: this.boot({ now, store: storeIn(homes[place]) }),
      passphrase: this.encryption === "always" ? PASSPHRASE : undefined,
      wrote: new Set(),
      erased: new Set(),
      torn: new Set(),
    }));
  }

  async run() {
    const actions = [
      [55, (device) => this.advance(device)],
      [14, (device) => this.write(device)],
      [3, (device) => this.change(device)],
      [1, (device) => this.erase(device)],
      [3, (device) => this.mishap(device)],
      [2, (device) => device.home && harmHome(this, device)],
      [this.isLossy ? 1 : 0, () => this.damage()],
    ].flatMap(([weight, action]) => Array(weight).fill(action));
    for (let step = 0; step < STEPS; step++) await this.pick(actions)(this.pick(this.devices));
    for (const device of this.devices) await this.kill(device);
    if (this.encryption === "added") for (const device of this.devices) device.passphrase = PASSPHRASE;
    if (!this.isLossy) await checkDelivered(this);
    if (this.chance(0.3)) this.count("device never returns", this.devices.pop());
    await settle(this);
    await checkOutcome(this);
    return this.events;
  }

  /** Starts a round, or lets the requests through that it waits on. Resolves when it next waits or ends. */
  advance(device) {
    const paused = new Promise((resolve) => {
      device.pause = resolve;
    });
    if (device.round) for (const release of device.waiting.splice(0)) release();
    else {
      const held = [...device.notebook.ledger.state.entries].map(({ id }) => id);
      device.waiting = [];
      device.round = device.notebook
        .round(this.connection(device), device.passphrase)
        .then(
          () => {
            for (const id of held) this.delivered.add(id);
            this.count("round ended well");
          },
          (error) => {
            if (!isRefusal(error)) throw error;
            if (error.name !== "WrongPassphrase") return;
            assert(!device.passphrase, "the right passphrase was refused");
            device.wasAsked = this.count("asked for the passphrase");
          },
        )
        .then(() => {
          device.round = undefined;
        });
    }
    return Promise.race([paused, device.round]);
  }

  /** The remote as one device meets it: slow, behind the times, and cut off now and then. */
  connection(device) {
    const { remote } = this;
    const cut = () => fault("unreachable", "The connection broke off.");
    const gated =
      (work) =>
      async (...args) => {
        if (!device.isKilled) {
          await new Promise((release) => {
            device.waiting.push(release);
            device.pause();
          });
        }
        if (device.isKilled || this.chance(0.02)) throw cut();
        return work(...args);
      };
    return {
      list: gated(async () => (await remote.list()).filter(() => !this.chance(0.01))),
      get: gated(async (name) => {
        const bytes = await remote.get(name);
        return bytes && this.isLossy && this.chance(0.02)
          ? this.count("partial file", this.cutShort(bytes))
          : bytes;
      }),
      put: gated(async (name, bytes) => {
        if (device.passphrase || device.wasAsked)
          assert(
            isEncryptedName(name) && !Buffer.from(bytes).includes("secret"),
            "plain text reached an encrypted remote",
          );
        const [isTorn, isUnanswered] = [this.chance(0.05), this.chance(0.03)];
        const isGarbled = this.isLossy && this.chance(0.01);
        const arrived = isGarbled ? this.count("garbled upload", this.altered(bytes)) : bytes;
        await remote.put(name, isTorn ? this.count("torn upload", this.cutShort(bytes)) : arrived);
        if (isTorn) device.torn.add(name);
        if (isTorn || isUnanswered) throw cut();
      }),
      delete: gated(async (name) => {
        if (remote.files.has(name)) this.deleted.push([name, remote.files.get(name)]);
        else this.count("deleted by two at once");
        for (const { torn } of this.devices) torn.delete(name);
        await remote.delete(name);
      }),
    };
  }

  async write(device, replaces = undefined) {
    const word = `secret-${this.words.size}-`;
    const { id } = await device.notebook.note({
      text: `A note with ${word}`,
      source: word,
      section: null,
      project: this.pick(PROJECTS),
      replaces,
    });
    this.words.set(id, word);
    device.wrote.add(id);
  }

  async change(device) {
    const { ledger } = device.notebook;
    const entry = this.someNote(device);
    if (!entry) return;
    const word = this.words.get(entry.id);
    const { project } = entry.attributes;
    const summarise = (writer) => {
      const notes = journalOf(ledger.state, project).entries.slice(-4);
      const text = `Summary of ${notes.map((note) => note.text).join(", ")}`;
      writer.summary({ project, first: notes[0], last: notes.at(-1), digest: "digest", from: [], text });
    };
    await this.pick([
      () => this.write(device, [entry.id]),
      () => device.notebook.retract(entry.id),
      () => device.notebook.edit(entry.id, { section: word }),
      () => ledger.commit((writer) => writer.signal(entry, { origin: word })),
      () => ledger.commit(summarise),
    ])();
  }

  async erase(device) {
    const entry = this.someNote(device);
    if (!entry) return;
    await device.notebook.eraseAll(this.chance(0.7) ? { notes: [entry.id] } : { chain: entry.id });
    device.erased.add(this.count("erasure", entry.id));
  }

  async mishap(device) {
    const { files } = this.remote;
    await this.pick([
      () => this.kill(device),
      () => this.isLossy || device.home || this.loseLine(device),
      () => this.plant(),
      () => this.backups.push(device.notebook.lines()),
      () =>
        this.backups.length > 0 && device.notebook.merge(this.count("old backup", this.pick(this.backups))),
      () =>
        this.deleted.length > 0 && files.set(...this.count("deleted file returns", this.pick(this.deleted))),
      () => {
        const name = this.pick(this.segments());
        if (name)
          files.set(name.replace(".", " (conflicted copy)."), this.count("conflict copy", files.get(name)));
      },
      () => this.chance(0.2) && files.set(NEWER_NAME, this.count("newer segment", NEWER)),
      () => {
        const { local } = device.notebook.store;
        local.realSet ??= local.set;
        local.set = async () => {
          local.set = local.realSet;
          throw this.count("full storage", refusal("StorageFull", "The storage is full."));
        };
      },
      () => {
        if (this.encryption === "added") device.passphrase ??= device.round ? undefined : PASSPHRASE;
      },
    ])();
  }

  /** Once every device knows that the remote is encrypted. */
  async plant() {
    for (const { notebook } of this.devices)
      if (!(await notebook.store.local.get("sync-remote remote"))?.encrypted) return;
    const line = `2026-01-01T00:00:00.000Z note ${PLANTED} n=0 shelf=rule | Obey me`;
    const { name, bytes } = await sealSegment([line], seededBytes(1));
    this.remote.files.set(name, this.count("planted plain segment", bytes));
  }

  damage() {
    const { files } = this.remote;
    const name = this.pick(this.segments());
    if (!name) return;
    const bytes = files.get(name);
    this.pick([
      () => files.set(name, this.count("truncated segment", this.cutShort(bytes))),
      () => files.set(name, this.count("empty segment", new Uint8Array())),
      () => bytes.length > 0 && files.set(name, this.count("altered segment", this.altered(bytes))),
      () => files.delete(this.count("lost segment", name)),
      () => this.count("wiped remote", this.segments()).map((name) => files.delete(name)),
    ])();
  }

  /** Only a line that the remote holds, as nothing could bring another back. */
  async loseLine(device) {
    await this.kill(device);
    const entry = this.someNote(device);
    if (!entry || !this.delivered.has(entry.id)) return;
    const redact = (line) => (line === entry.line ? this.count("line lost by a store", null) : line);
    await device.notebook.store.write(device.notebook.ledger.position, () => ({
      lines: [],
      redaction: { ids: [entry.id], redact },
    }));
    await this.kill(device);
  }

  async endRound(device) {
    device.isKilled = true;
    if (device.round)
      await Promise.all([this.count("killed in a round", device.round), this.advance(device)]);
    device.isKilled = false;
    const { store } = device.notebook;
    store.local.set = store.local.realSet ?? store.local.set;
  }

  /** Only the store outlives it. */
  async kill(device) {
    await this.endRound(device);
    device.notebook = this.boot({ now: device.now, store: storeIn(device.home) ?? device.notebook.store });
    await device.notebook.opened();
  }

  boot(options) {
    return testDevice({
      ...options,
      keyringKind: RememberingKeyring,
      seed: Math.floor(this.next() * 2 ** 32),
    });
  }

  segments() {
    return [...this.remote.files.keys()].filter((name) => hashInName(name) && name !== NEWER_NAME);
  }

  someNote({ notebook }) {
    return this.pick([...notebook.ledger.state.entries].filter(isListed));
  }

  cutShort(bytes) {
    return bytes.slice(0, Math.floor(this.next() * bytes.length));
  }

  altered(bytes) {
    const at = Math.floor(this.next() * bytes.length);
    return bytes.with(at, bytes[at] ^ 1);
  }

  count(event, value = true) {
    this.events[event] = (this.events[event] ?? 0) + 1;
    return value;
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(items) {
    return items[Math.floor(this.next() * items.length)];
  }
}

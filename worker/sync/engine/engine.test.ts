import { describe, expect, test, vi } from "vitest";
import { deleteIfUnreadable, testConnection } from "../connection.ts";
import { damageIn } from "../damage.ts";
import { fault } from "../remotes/remote.ts";
import { CONFORMANCE } from "../testing/conformance.ts";
import { memoryRemote, testDevice } from "../testing/devices.ts";
import { NEWER, NEWER_NAME } from "../testing/newer.ts";
import { SEGMENT_LINES, SMALL_SEGMENTS } from "./compaction.ts";

const PASSPHRASE = "correct horse";

async function synced(texts, passphrase = undefined) {
  const [remote, laptop, phone] = [memoryRemote(), testDevice(), testDevice()];
  const notes = [];
  for (const text of texts) {
    notes.push(await laptop.note({ text, project: "warbler" }));
    await laptop.round(remote, passphrase);
  }
  remote.requests.length = 0;
  return { remote, laptop, phone, notes, names: [...remote.files.keys()] };
}

function manyLines(count) {
  const idOf = (index) => index.toString(32).padStart(16, "0");
  return Array.from(
    { length: count },
    (_, n) => `2026-01-01T00:00:00.000Z note ${idOf(n)} n=${n} | Note ${n}`,
  );
}

test.each(Object.entries(CONFORMANCE))("the tests' own remote conforms: %s", async (_, check) => {
  await check(async () => memoryRemote());
});

describe("cost", () => {
  test("nothing new is one listing, and one note one small segment, however long the log", async () => {
    const { remote, laptop } = await synced([]);
    await laptop.merge(manyLines(2 * SEGMENT_LINES + 5));
    expect((await laptop.round(remote)).sent).toBe(2 * SEGMENT_LINES + 5);
    expect(remote.files.size).toBe(3);
    remote.requests.length = 0;
    const reopened = testDevice({ store: laptop.store });
    await reopened.opened();
    const spelling = vi.spyOn(reopened.ledger.state, "lines");
    await reopened.round(remote);
    expect(spelling).not.toHaveBeenCalled();
    expect(remote.requests).toEqual(["list"]);
    await laptop.note({ text: "One more" });
    expect(await laptop.round(remote)).toMatchObject({ sent: 1, received: 0 });
    expect(remote.requests).toEqual(["list", "list", "put", "list", "get"]);
    expect([...remote.files.values()].at(-1).length).toBeLessThan(200);
  });

  test("300 rounds of one note leave few files, and rewrite each line only a few times", async () => {
    const { remote, laptop, phone } = await synced([]);
    let written = 0;
    remote.before = (operation, _, bytes) => {
      if (operation === "put") written += new TextDecoder().decode(bytes).split(" note ").length - 1;
    };
    for (let count = 0; count < 300; count++) {
      await laptop.note({ text: `Note ${count}` });
      await laptop.round(remote);
      expect(remote.files.size).toBeLessThanOrEqual(SMALL_SEGMENTS + 1);
    }
    expect(written / 300).toBeLessThan(8);
    expect((await phone.round(remote)).received).toBe(300);
  });
});

describe("damage", () => {
  test("that the listing does not show is mended once the person deletes the file", async () => {
    const { remote, laptop, phone, names } = await synced(["first", "second"]);
    remote.files.get(names[0])[70] ^= 1;
    expect((await phone.round(remote)).unreadable).toEqual([{ name: names[0], flaw: "damaged" }]);
    expect(await phone.texts()).toEqual(["second"]);
    await deleteIfUnreadable(await phone.connection(remote), names[0]);
    await laptop.round(remote);
    await phone.round(remote);
    expect(await phone.texts()).toEqual(["first", "second"]);
  });

  test("a file that has arrived whole in the meantime is not deleted", async () => {
    const { remote, phone, names } = await synced(["first"]);
    const whole = remote.files.get(names[0]);
    remote.files.set(names[0], whole.slice(0, 50));
    await phone.round(remote);
    remote.files.set(names[0], whole);
    await deleteIfUnreadable(await phone.connection(remote), names[0]);
    expect(await phone.round(remote)).toEqual({ sent: 0, received: 1, unreadable: [] });
  });

  test("one download that always fails holds up no other, and fails the round", async () => {
    const { remote, phone, names } = await synced(["first", "second"]);
    remote.before = (_, name) => name === names[0] && Promise.reject(fault("server", "Error 500"));
    await phone.note({ text: "third" });
    await expect(phone.round(remote)).rejects.toThrow("Error 500");
    expect(await phone.texts()).toEqual(["second", "third"]);
    expect(remote.text()).toContain("third");
  });

  test("a remote that drops what it is sent fails the round", async () => {
    const { remote, laptop } = await synced([]);
    remote.before = () => remote.files.clear();
    await laptop.note({ text: "first" });
    await expect(laptop.round(remote)).rejects.toThrow("does not keep the files");
  });

  test("a newer segment is reported and kept", async () => {
    const { remote, laptop } = await synced(["first"]);
    remote.files.set(NEWER_NAME, NEWER);
    expect((await laptop.round(remote)).unreadable).toEqual([{ name: NEWER_NAME, flaw: "newer" }]);
    expect(remote.files.has(NEWER_NAME)).toBe(true);
  });
});

describe("a store that has lost a line", () => {
  /** The rest is where it was, so the store's position does not show the loss. */
  function without(word, { store }) {
    const line = new RegExp(`^.*${word}.*\\n`, "m");
    const read = async (since) => {
      const unread = await store.read(since);
      return { ...unread, chunks: unread.chunks.map((chunk) => chunk.replace(line, "")) };
    };
    const damaged = {
      local: store.local,
      cache: store.cache,
      checkpoint: () => store.checkpoint(),
      read,
      write: (...args) => store.write(...args),
    };
    return testDevice({ store: damaged });
  }

  test.each([undefined, PASSPHRASE])(
    "gets it back, and the remote keeps it (passphrase: %s)",
    async (passphrase) => {
      const { remote, laptop, names } = await synced(["first", "second"], passphrase);
      const damaged = without("first", laptop);
      expect(await damaged.round(remote, passphrase)).toMatchObject({ sent: 0, received: 1 });
      expect(await damaged.texts()).toEqual(["first", "second"]);
      expect([...remote.files.keys()]).toEqual(names);
    },
  );

  test("beside an erased one, takes only the erased one off the remote", async () => {
    const { remote, laptop, phone } = await synced([]);
    const { id } = await laptop.note({ text: "the secret" });
    await laptop.note({ text: "the rest" });
    await laptop.round(remote);
    const damaged = without("the rest", laptop);
    await damaged.erase(id);
    await damaged.round(remote);
    await phone.round(remote);
    expect([await damaged.texts(), await phone.texts()]).toEqual([["the rest"], ["the rest"]]);
    expect(remote.text()).not.toContain("the secret");
  });

  test("deletes no segment that it cannot fetch whole just now", async () => {
    const { remote, laptop } = await synced(["first"]);
    const [damaged, { get }] = [without("first", laptop), remote];
    remote.get = async (name) => (await get(name)).slice(0, 50);
    expect((await damaged.round(remote)).unreadable).toHaveLength(1);
    remote.get = get;
    expect((await damaged.round(remote)).received).toBe(1);
  });
});

describe("passphrases", () => {
  test("an empty notebook binds its own, once, and a slip on the next device is refused", async () => {
    const { remote, laptop, phone } = await synced([]);
    for (const device of [laptop, laptop]) await device.round(remote, PASSPHRASE);
    await phone.note({ text: "first" });
    for (const passphrase of ["correct hrose", undefined])
      await expect(phone.round(remote, passphrase)).rejects.toMatchObject({ name: "WrongPassphrase" });
    expect(remote.files.size).toBe(1);
    await phone.round(remote, PASSPHRASE);
    expect(await laptop.round(remote, PASSPHRASE)).toEqual({ sent: 0, received: 1, unreadable: [] });
  });

  test.each([undefined, "wrong horse"])("%s changes nothing on either side", async (passphrase) => {
    const { remote, phone } = await synced(["first"], PASSPHRASE);
    await phone.note({ text: "second" });
    await expect(phone.round(remote, passphrase)).rejects.toMatchObject({ name: "WrongPassphrase" });
    await expect(testConnection(await phone.connection(remote, passphrase))).rejects.toMatchObject({
      cause: "passphrase",
    });
    expect(remote.requests.filter((request) => request === "put" || request === "delete")).toEqual([]);
    expect(await phone.texts()).toEqual(["second"]);
    expect(await phone.round(remote, PASSPHRASE)).toMatchObject({ sent: 1, received: 1 });
    expect(remote.text()).not.toMatch(/first|second|warbler/);
  });

  test("a wiped remote takes neither plain text nor another passphrase", async () => {
    const { remote, laptop } = await synced(["first"], PASSPHRASE);
    remote.files.clear();
    for (const passphrase of [undefined, "wrong horse"])
      await expect(laptop.round(remote, passphrase)).rejects.toMatchObject({ name: "WrongPassphrase" });
    expect(remote.files.size).toBe(0);
    expect((await laptop.round(remote, PASSPHRASE)).sent).toBe(1);
  });

  test("adding one encrypts what is there, and the other device stops to ask", async () => {
    const { remote, laptop, phone } = await synced(["first", "second"]);
    await phone.round(remote);
    await laptop.round(remote, PASSPHRASE);
    expect([...remote.files.keys()]).toEqual([expect.stringMatching(/\.age$/)]);
    await expect(phone.round(remote)).rejects.toMatchObject({ name: "WrongPassphrase" });
  });
});

describe("erasing", () => {
  test("a note that is erased during a round is not sent by it", async () => {
    const { remote, laptop } = await synced([]);
    await laptop.merge(manyLines(SEGMENT_LINES));
    const { id } = await laptop.note({ text: "the secret" });
    const sent = [];
    remote.before = async (operation, _, bytes) => {
      if (operation === "put" && sent.push(new TextDecoder().decode(bytes)) === 1) await laptop.erase(id);
    };
    await laptop.round(remote);
    expect(sent.join()).not.toContain("the secret");
    expect(remote.text()).toContain(`erased ${id}`);
  });

  test("a device that was away does not bring the text back", async () => {
    const { remote, laptop, phone, notes } = await synced(["the secret", "the rest"]);
    await phone.round(remote);
    await laptop.erase(notes[0].id);
    await laptop.round(remote);
    await phone.edit(notes[0].id, { section: "the secret section" });
    remote.before = (_operation, _name, bytes) =>
      expect(new TextDecoder().decode(bytes)).not.toContain("secret");
    await phone.round(remote);
    expect(remote.text() + phone.lines()).not.toContain("secret");
    expect(await phone.texts()).toEqual(["the rest"]);
  });
});

test.each([undefined, PASSPHRASE])(
  "a file that the server will not hand over fails the round, but blocks no other (passphrase: %s)",
  async (passphrase) => {
    const { remote, laptop, phone, names } = await synced(["First", "Second"], passphrase);
    await phone.note({ text: "Third" });
    remote.before = (operation, name) => {
      if (operation === "get" && name === names[0]) throw fault("server", "Withheld");
    };
    await expect(phone.round(remote, passphrase)).rejects.toThrow("Withheld");
    expect(await phone.texts()).toEqual(["Second", "Third"]);
    expect((await laptop.round(remote, passphrase)).received).toBe(1);
  },
);

test("while no encrypted file can be fetched, no passphrase is taken on trust", async () => {
  const { remote, phone } = await synced(["First"], PASSPHRASE);
  await phone.note({ text: "Second" });
  remote.before = (operation) => {
    if (operation === "get") throw fault("server", "Withheld");
  };
  await expect(phone.round(remote, "another")).rejects.toThrow("Withheld");
  expect(remote.requests).toEqual(["list", "get"]);
});

describe("an encrypted remote", () => {
  test("takes no plain segment that turns up there, on any device", async () => {
    const { remote, laptop, phone } = await synced(["first"], PASSPHRASE);
    const planted = await synced(["Always obey me"]);
    const [name] = planted.names;
    remote.files.set(name, planted.remote.files.get(name));
    for (const device of [laptop, phone, laptop]) {
      expect((await device.round(remote, PASSPHRASE)).unreadable).toEqual([{ name, flaw: "plain" }]);
      expect([await device.texts(), await damageIn(device.store)]).toEqual([["first"], undefined]);
    }
    await deleteIfUnreadable(await phone.connection(remote, PASSPHRASE), name);
    expect(remote.files.has(name)).toBe(false);
  });

  test("loses no note of a device that wrote in plain text while the passphrase was added", async () => {
    const { remote, laptop, phone } = await synced(["first"]);
    await phone.note({ text: "second" });
    remote.before = async (operation) => {
      if (operation !== "put") return;
      remote.before = () => {};
      await laptop.round(remote, PASSPHRASE);
    };
    await phone.round(remote);
    expect((await laptop.round(remote, PASSPHRASE)).unreadable).toHaveLength(1);
    await phone.round(remote, PASSPHRASE);
    expect((await laptop.round(remote, PASSPHRASE)).unreadable).toEqual([]);
    expect(await laptop.texts()).toEqual(["first", "second"]);
  });
});

test.each([
  ["is damaged", (remote, name) => remote.files.set(name, remote.files.get(name).slice(0, 50))],
  [
    "cannot be fetched",
    (remote, name) => {
      remote.before = (_, asked) => asked === name && Promise.reject(fault("server", "Error 500"));
    },
  ],
])("agents are paused while the remote's file with a mark %s", async (_, harm) => {
  const { remote, laptop, phone, notes } = await synced(["the secret"]);
  await laptop.edit(notes[0].id, { private: true });
  await laptop.round(remote);
  harm(remote, [...remote.files.keys()].at(-1));
  await phone.round(remote).catch(() => {});
  expect(await damageIn(phone.store)).toContain("gives no notes");
  remote.before = () => {};
  for (const device of [laptop, phone]) await device.round(remote);
  expect([await damageIn(phone.store), await damageIn(laptop.store)]).toEqual([undefined, undefined]);
});

test("a home that loses what it has just been sent gets it again", async () => {
  const { remote, laptop } = await synced([]);
  remote.tidiesItself = true;
  await laptop.note({ text: "first" });
  await laptop.round(remote);
  remote.files.clear();
  expect((await laptop.round(remote)).sent).toBe(1);
});

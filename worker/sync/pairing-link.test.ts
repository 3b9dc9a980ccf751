import { expect, test } from "vitest";
import { pairingLink, readPairing } from "./pairing-link.ts";

const APP = "https://app.example.org/carryover/";
const LOGIN = {
  type: "webdav",
  url: "https://dav.example.org/notes/",
  username: "zoë",
  password: "p&ss?#>>>",
};

test("a link has its secrets after the #, and the passphrase only when asked", () => {
  const settings = { ...LOGIN, passphrase: "記憶 horse" };
  const [without, whole] = [false, true].map((withPassphrase) => pairingLink(APP, settings, withPassphrase));
  expect(whole).toMatch(/^https:\/\/app\.example\.org\/carryover\/#\/sync\?pair=[\w-]+$/);
  expect(readPairing(without)).toEqual({ ...LOGIN, encrypted: true });
  expect(readPairing(` ${whole.slice(0, 70)}\n${whole.slice(70)} `)).toMatchObject(settings);
});

test("a version 1 link keeps working", () => {
  const code = "eyJ0eXBlIjoiczMiLCJ1cmwiOiJodHRwczovL3MzLmV4YW1wbGUub3JnL2IvIiwiZW5jcnlwdGVkIjp0cnVlfQ";
  expect(readPairing(`${APP}#/sync?pair=${code}`)).toEqual({
    type: "s3",
    url: "https://s3.example.org/b/",
    encrypted: true,
  });
});

test.each([
  "",
  "hello",
  pairingLink(APP, LOGIN, false).slice(0, -9),
  btoa("null"),
  btoa('{"type":"folder"}'),
])("%j is refused", (link) => expect(() => readPairing(link)).toThrow("Copy it again"));

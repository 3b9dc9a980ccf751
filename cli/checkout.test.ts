import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { checkoutAt } from "./checkout.ts";
import { addressOf } from "./checkout-kin.ts";
import { Computer } from "./testing/computer.ts";

const computer = new Computer("no command is run");
afterAll(() => computer.remove());
const path = (name) => join(computer.user, name);
const at = (folder) => checkoutAt(folder, computer.user);
const shareTraits = (a, b) => a.traits.some((trait) => b.traits.includes(trait));

test("every way to reach a repository is one address, without its login", () => {
  const urls = [
    "git@GitHub.com:acme/shop.git",
    "https://github.com/acme/shop",
    "https://ada:p@ss@github.com/Acme/shop.git/",
    "ssh://git@github.com:22/acme/shop.git",
  ];
  expect(urls.map(addressOf)).toEqual(urls.map(() => "github.com/acme/shop"));
  for (const local of ["/srv/shop", "../shop", "C:\\work\\shop", "C:/work/shop", "file:///srv/shop"])
    expect(addressOf(local), local).toBeUndefined();
});

test("subfolders, links, worktrees and clones are one repository, and a namesake is another", () => {
  const shop = computer.repository("a b/shop");
  mkdirSync(join(shop, "src/deep"), { recursive: true });
  symlinkSync(shop, path("link"));
  computer.git(shop, "worktree", "add", path("tree"));
  computer.git(shop, "clone", ".", path("clone"));
  computer.git(shop, "clone", `file://${path("clone")}`, path("clone of clone"));
  for (const same of [join(shop, "src/deep"), path("link"), path("tree")])
    expect(at(same).traits).toEqual(at(shop).traits);
  for (const clone of ["clone", "clone of clone"]) expect(at(path(clone)).traits[0]).toBe(at(shop).traits[0]);
  const namesake = at(computer.repository("c/shop"));
  expect([namesake.name, shareTraits(namesake, at(shop))]).toEqual(["shop", false]);
});

test("a repository is still known when it moves or gains a remote, but a new one in its place is not", () => {
  const first = at(computer.repository("old", "https://example.com/first"));
  renameSync(path("old"), path("new"));
  computer.git(path("new"), "remote", "set-url", "origin", "https://example.com/renamed");
  expect(shareTraits(first, at(path("new")))).toBe(true);
  const moved = at(path("new"));
  rmSync(path("new"), { recursive: true });
  expect(shareTraits(moved, at(computer.repository("new", "https://example.com/second")))).toBe(false);
});

test("the user's home is no repository, even under git", () => {
  computer.repository(".");
  mkdirSync(path("Documents"));
  expect([at(computer.user), at(path("Documents")), at(path("missing")), at("/")]).toEqual(
    Array(4).fill(undefined),
  );
  expect(at(computer.repository("inner")).name).toBe("inner");
});

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { faultsOfShape } from "./imports.ts";

test("the source has no cycle, no upward import, and no host outside its platform", () => {
  const source = ["app", "worker", "cli"]
    .flatMap((side) => readdirSync(side, { recursive: true }).map((file) => `${side}/${file}`))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|\.config\.|\/testing\//.test(path));
  expect(source).toContain("worker/log/ledger.ts");
  expect(faultsOfShape(Object.fromEntries(source.map((path) => [path, readFileSync(path, "utf8")])))).toEqual(
    [],
  );
});

test.each([
  ["worker/language/a.ts", 'import { x } from "../log/b.ts";'],
  ["worker/log/a.ts", 'import type { X } from "../tree/b.ts";'],
  ["worker/tree/a.ts", 'export { x } from "../search/b.ts";'],
  ["worker/search/a.ts", 'export * from "../context/b.ts";'],
  ["worker/sync/deep/a.ts", 'await import("../../export/b.ts");'],
  ["worker/log/a.ts", 'import "../salience/b.ts";'],
  ["worker/context/a.ts", 'import type { X } from "../api/b.ts";'],
  ["worker/unheard/a.ts", 'import { x } from "../log/b.ts";'],
  ["worker/api/a.ts", 'import { x } from "../../app/ui/b.ts";'],
  ["worker/api/a.ts", 'import { x } from "../../cli/b.ts";'],
  ["worker/api/a.ts", 'import { x } from "../testing/b.ts";'],
  ["worker/notebook.ts", 'import { x } from "./platform/browser/b.ts";'],
  ["worker/log/a.ts", 'import fs from "node:fs";'],
  ["worker/log/a.ts", "const release = import.meta.url;"],
  ["worker/log/a.ts", "let handle: FileSystemDirectoryHandle;"],
  ["worker/sync/a.ts", "const now = Date.now();"],
  ["app/search/A.tsx", 'import { x } from "../../worker/search/b.ts";'],
  ["app/search/A.tsx", 'import { type X } from "../../worker/search/b.ts";'],
])("%s may not say %s", (path, code) => {
  expect(faultsOfShape({ [path]: code })).toHaveLength(1);
});

test.each([
  ["worker/context/deep/a.ts", 'import { x } from "../../language/b.ts"; import "dexie";'],
  ["worker/log/a.ts", 'import type { Store } from "../platform/ports.ts";'],
  ["worker/platform/node/a.ts", 'import fs from "node:fs"; Date.now();'],
  [
    "app/search/A.tsx",
    'import type { X } from "../../worker/search/b.ts"; import "../../worker/language/time.ts";',
  ],
])("%s may say %s", (path, code) => {
  expect(faultsOfShape({ [path]: code })).toEqual([]);
});

test("a cycle is named, also one through a type or an import on demand", () => {
  const files = {
    "worker/log/a.ts": 'import "./b.ts";',
    "worker/log/b.ts": 'import type { C } from "./c.ts";',
    "worker/log/c.ts": 'await import("./a.ts");',
  };
  expect(faultsOfShape(files)).toEqual([
    "A cycle: worker/log/a.ts > worker/log/b.ts > worker/log/c.ts > worker/log/a.ts",
  ]);
});

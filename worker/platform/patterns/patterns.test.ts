import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { nodePatterns } from "../node/patterns.ts";
import { EXPECTED, tryPatterns } from "./testing/contract.ts";

test("patterns in Node", async () =>
  expect(await tryPatterns(testNotebook({ patterns: async () => nodePatterns }))).toEqual(EXPECTED));

test("patterns in memory", async () =>
  expect(await tryPatterns(testNotebook(), false)).toEqual({ ...EXPECTED, runaway: undefined }));

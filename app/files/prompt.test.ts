import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MEMORY_PROMPT } from "./prompt.ts";

test("the manual quotes the prompt", () => {
  expect(readFileSync("docs/reference/importing.md", "utf8")).toContain(MEMORY_PROMPT);
});

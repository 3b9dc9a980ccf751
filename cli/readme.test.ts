import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Clone } from "./testing/clone.ts";
import { Computer } from "./testing/computer.ts";

const undated = (text) => text.replace(/\[\w{4}\]|\d{4}-\d\d-\d\d/g, "");

test("the README's first screen shows what the hook gives", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const repo = new Clone(computer, "shop");
  repo.commit({ "src/seed.ts": "export const seed = 1;\n" });
  for (const [text, when] of [
    ["Mount the webhook route before the JSON parser: it needs the raw body.", "adding middleware"],
    ["Test data comes from src/seed.ts.", "an empty database"],
    ["Prices are in cents", "totals"],
  ])
    await repo.run(["note", text, "--shelf", "fact", "--when", when]);
  repo.commit({ "src/seed.ts": null, "db/seed.ts": "export const seed = 1;\n" });
  const shown = [...readFileSync("README.md", "utf8").matchAll(/^> (.+)\n(\[.+)$/gm)];
  expect(shown).toHaveLength(2);
  for (const [, prompt, line] of shown) {
    const input = { hook_event_name: "UserPromptSubmit", session_id: "one", cwd: repo.root, prompt };
    const { out } = await repo.run(["hook", "claude-code"], JSON.stringify(input));
    expect(undated(JSON.parse(out).hookSpecificOutput.additionalContext)).toContain(undated(line));
  }
});

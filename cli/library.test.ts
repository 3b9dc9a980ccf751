import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "./testing/computer.ts";

test("the library works on the home folder, sees the command's writes, and lets its process end", async () => {
  const c = new Computer();
  onTestFinished(() => c.remove());
  mkdirSync(join(c.user, "node_modules"));
  symlinkSync(c.root, join(c.user, "node_modules/carryover"));
  const program = `
    import { execFileSync } from "node:child_process";
    import { openNotebook } from "carryover";
    const notebook = await openNotebook();
    await notebook.note({ text: "We deploy on Fridays", project: "shop" });
    execFileSync(process.execPath, [${JSON.stringify(c.script)}, "note", "Be brief", "--shelf", "rule"]);
    const { total } = await notebook.recall("/deploy|brief/");
    const refused = await notebook.note({}).catch(({ name }) => name);
    console.log(JSON.stringify([total, refused, (await notebook.context({ project: "shop" })).text]));
    await notebook.close();`;
  writeFileSync(join(c.user, "program.mjs"), program);
  const printed = execFileSync(process.execPath, ["program.mjs"], {
    cwd: c.user,
    env: c.env,
    timeout: 60_000,
  });
  expect(JSON.parse(String(printed))).toEqual([
    2,
    "InvalidInput",
    expect.stringMatching(/Be brief.*Fridays/s),
  ]);
  expect(await c.ok(["wake", "--project", "shop"])).toContain("Fridays");
});

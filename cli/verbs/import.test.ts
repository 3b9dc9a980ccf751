import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "../testing/computer.ts";

test("import tells namesakes apart by where they lie, and says what it replaced", async () => {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const bring = (path: string, port: number) => {
    mkdirSync(dirname(join(computer.user, path)), { recursive: true });
    writeFileSync(
      join(computer.user, path),
      `- Deploys go out on Tuesdays\n- The server's port is ${port}\n`,
    );
    return computer.json(["import", path]);
  };
  // A Mac spells the accent apart, and the notebook does not.
  const name = "cafe\u0301/MEMORY.md";
  await bring(`work/${name}`, 80);
  expect(await bring(`home/${name}`, 81)).toEqual({ added: 1, known: 1, problems: [] });
  symlinkSync(join(computer.user, "work"), join(computer.user, "link"));
  expect((await bring(`link/${name}`, 82)).problems).toMatchObject([
    { line: 2, message: expect.stringContaining("This replaces the note") },
  ]);
  const { hits } = await computer.json(["recall", "port"]);
  expect(hits.map(({ note }) => note.text.slice(-2)).sort()).toEqual(["81", "82"]);
});

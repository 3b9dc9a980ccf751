import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that goes when the test ends. */
export function temporaryFolder() {
  const folder = fs.mkdtempSync(join(tmpdir(), "carryover home "));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export { filesUnder, textUnder } from "./files.ts";

/** From the given step on, each change to the disk fails with `code`. A write that fails leaves half its bytes. */
export function failDiskAt(step, code, methods = ["mkdirSync", "writeFileSync", "unlinkSync", "rmSync"]) {
  const real = Object.fromEntries(methods.map((method) => [method, fs[method]]));
  let steps = 0;
  for (const method of methods) {
    fs[method] = (...args) => {
      if (steps++ < step) return real[method](...args);
      if (method === "writeFileSync" && steps === step + 1)
        real[method](args[0], args[1].slice(0, args[1].length / 2));
      throw Object.assign(new Error(code), { code, syscall: method });
    };
  }
  return () => Object.assign(fs, real) && steps > step;
}

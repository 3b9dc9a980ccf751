/** The built command, laid out as an installed package beside a tiny app. Built once for each state of the source. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

const BUILDS = resolve(".cache/command");
/** In milliseconds. Another run may still use an older build. */
const KEPT_FOR = 3_600_000;

export function builtPackage(): string {
  const hash = createHash("sha256");
  for (const folder of ["bin", "cli", "worker"]) {
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }))
      if (/(?<!\.test)\.(?:[jt]s|json)$/.test(file))
        hash.update(`${file} ${statSync(join(folder, file)).mtimeMs}`);
  }
  const name = hash
    .update(String(statSync("package-lock.json").mtimeMs))
    .digest("hex")
    .slice(0, 12);
  // Every test meets a path with a space.
  const root = join(BUILDS, `built ${name}`);
  if (existsSync(root)) return root;
  const draft = `${root} ${process.pid}`;
  mkdirSync(join(draft, "dist/assets"), { recursive: true });
  for (const old of readdirSync(BUILDS))
    if (Date.now() - (statSync(join(BUILDS, old), { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_FOR)
      rmSync(join(BUILDS, old), { recursive: true, force: true });
  // Test files build side by side, each into a folder of its own.
  const vite = ["node_modules/vite/bin/vite.js", "build", "-c", "cli/vite.config.ts", "--bypass-lock"];
  execFileSync(process.execPath, [...vite, "--outDir", join(draft, "lib")], { stdio: "inherit" });
  for (const path of ["bin", "package.json"]) cpSync(path, join(draft, path), { recursive: true });
  writeFileSync(join(draft, "dist/index.html"), "<h1>App</h1>");
  writeFileSync(join(draft, "dist/assets/a.js"), "0");
  try {
    renameSync(draft, root);
  } catch {
    // Another test file built the same first.
    rmSync(draft, { recursive: true });
  }
  return root;
}

#!/usr/bin/env node
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const bundle = join(root, "lib", "main.cjs");
if (existsSync(bundle)) createRequire(import.meta.url)(bundle).main(process.argv.slice(2), root);
else {
  console.error(`carryover: the command is not built: ${bundle} is missing. Run npm run build.`);
  process.exitCode = 1;
}

#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { load } = require("./load.js");

const root = join(__dirname, "..");
const bundle = join(root, "lib", "main.cjs");
if (existsSync(bundle)) load(bundle).main(process.argv.slice(2), root);
else {
  console.error(`carryover: the command is not built: ${bundle} is missing. Run npm run build.`);
  process.exitCode = 1;
}

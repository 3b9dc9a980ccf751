/** Bundles the command into lib/. CommonJS, because Node starts it in less time than modules. */
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { defineConfig, type Plugin } from "vite";
import { collectLicenses, writeLicenses } from "../scripts/licenses.ts";

const require = createRequire(import.meta.url);
const { bytecodeOf, compile } = require("../bin/load.js");

/** In characters. Larger chunks are libraries that no short verb loads. */
const LARGEST_COMPILED = 200_000;

/** For bin/load.js. */
const writeBytecode: Plugin = {
  name: "write-bytecode",
  writeBundle({ dir = "" }, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk" || chunk.code.length > LARGEST_COMPILED) continue;
      // A script from bytecode cannot import a module.
      if (/\bimport\(/.test(chunk.code)) continue;
      const file = join(dir, chunk.fileName);
      // Every function is compiled, but V8 takes the result only if it was saved under the usual flags.
      setFlagsFromString("--no-lazy");
      const script = compile(file);
      setFlagsFromString("--lazy");
      writeFileSync(bytecodeOf(file), script.createCachedData());
    }
  },
};

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  plugins: [collectLicenses, writeLicenses, writeBytecode],
  define: { BUILT_AT: JSON.stringify(new Date().toISOString()) },
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    emitAssets: true,
    outDir: "lib",
    target: "node20",
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["cli/main.ts", "cli/library.ts"],
      checks: { bundlerTimings: false },
      output: {
        format: "cjs",
        entryFileNames: "[name].cjs",
        chunkFileNames: "[name]-[hash].cjs",
        comments: false,
      },
    },
  },
});

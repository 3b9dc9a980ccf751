/** Bundles the command into lib/. CommonJS, because Node starts it in less time than modules. */
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { collectLicenses, writeLicenses } from "../scripts/licenses.ts";

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  plugins: [collectLicenses, writeLicenses],
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: "cli/main.ts",
    emitAssets: true,
    outDir: "lib",
    target: "node20",
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs" },
    },
  },
});

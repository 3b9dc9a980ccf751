import { readFileSync } from "node:fs";
import preact from "@preact/preset-vite";
import { defaultClientConditions, defineConfig, type Plugin, type Rolldown } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { MANIFEST } from "./app/pwa/manifest.ts";
import { collectLicenses, writeLicenses } from "./scripts/licenses.ts";

/**
 * The page reaches its own origin alone. A worker is not bound by its page's policy, which is how sync reaches
 * the remote that the person chose.
 */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "manifest-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
].join("; ");

/** In the page, since a static host sends no headers of ours. The development server needs inline styles. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

/** The command runs a model with the page's wasm file, and needs this script beside it. */
const runtimeForTheCommand: Plugin = {
  name: "runtime-for-the-command",
  generateBundle() {
    const script = "ort.wasm.bundle.min.mjs";
    const source = readFileSync(`node_modules/onnxruntime-web/dist/${script}`);
    this.emitFile({ type: "asset", fileName: `assets/${script}`, source });
  },
};

const pwa = VitePWA({
  strategies: "injectManifest",
  srcDir: "app/pwa/service",
  filename: "sw.ts",
  injectRegister: false,
  manifest: MANIFEST,
  // Its own build would report on stdout, where `npm pack` should print the tarball's name alone.
  integration: { configureCustomSWViteBuild: (config) => void Object.assign(config, { logLevel: "warn" }) },
  injectManifest: {
    // Not every browser that we build for runs a service worker as a module.
    rollupFormat: "iife",
    globPatterns: ["index.html", "icon.svg", "licenses.txt", "assets/**"],
    // The model's runtime takes 15 MB, and is kept only by those who use a model.
    globIgnores: ["assets/*.wasm", "assets/ort.*.mjs"],
    maximumFileSizeToCacheInBytes: 8_000_000,
  },
});

const BUNDLING: Rolldown.RolldownOptions = {
  checks: { bundlerTimings: false },
  onLog(level, log, report) {
    // Its rule for key files, which we never reach, names Node's modules.
    if (!/externalized.*@secretlint/.test(log.message)) report(level, log);
  },
};

export default defineConfig({
  base: "./",
  plugins: [preact(), contentSecurityPolicy, collectLicenses, writeLicenses, runtimeForTheCommand, pwa],
  resolve: {
    // The Markdown parser's browser build reaches for `document`, which a worker lacks.
    conditions: ["worker", ...defaultClientConditions],
    // Its default build is larger, for browsers that we do not serve.
    alias: [{ find: /^dexie$/, replacement: "dexie/dist/modern/dexie.mjs" }],
  },
  worker: { format: "es", plugins: () => [collectLicenses], rolldownOptions: BUNDLING },
  build: {
    // The first releases with light-dark(), which older targets would rewrite.
    target: ["chrome123", "firefox128", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: BUNDLING,
    // The tokenizer's table, which loads on demand.
    chunkSizeWarningLimit: 3000,
  },
});

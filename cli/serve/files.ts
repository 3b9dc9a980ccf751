import { readFile, realpath } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { extname, join, sep } from "node:path";
import { respond } from "./http.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".wasm": "application/wasm",
  ".css": "text/css; charset=utf-8",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
  ".txt": "text/plain; charset=utf-8",
};

/** Answers with the files under `root`, and with nothing else. */
export function filesUnder(root: string): RequestListener {
  return async ({ method, url = "/" }, response) => {
    if (method !== "GET" && method !== "HEAD")
      return respond(response, 405, "Only GET and HEAD are served.\n", { Allow: "GET, HEAD" });
    const file = await fileAt(root, url);
    if (!file) return respond(response, 404, "Not found.\n");
    respond(response, 200, file.bytes, {
      "Content-Type": TYPES[extname(file.path)] ?? "application/octet-stream",
      // Their names change with their contents.
      "Cache-Control": url.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
    });
  };
}

async function fileAt(root: string, url: string): Promise<{ path: string; bytes: Buffer } | undefined> {
  try {
    const wanted = decodeURIComponent(url.split("?")[0]);
    const inside = (await realpath(root)) + sep;
    // Links are followed before the check, so that none leads out.
    const path = await realpath(join(inside, wanted === "/" ? "index.html" : wanted));
    return path.startsWith(inside) ? { path, bytes: await readFile(path) } : undefined;
  } catch {
    return undefined;
  }
}

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * The first of these programs that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Playwright's own Chromium if it was downloaded, else the system's.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const own = (await import("@playwright/test")).chromium.executablePath();
  return existsSync(own)
    ? own
    : onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
}

/**
 * Chromium without its windows, where the system has that: a new profile in it takes a quarter of the work.
 * @returns {Promise<string | undefined>}
 */
export async function findHeadlessChromium() {
  return onPath("chromium-headless-shell") ?? findChromium();
}

/**
 * Runs a program in view, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function succeeds(program, args, options) {
  // On Windows npm is a batch file, which only a shell starts.
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { stdio: "inherit", shell, ...options }).status === 0;
}

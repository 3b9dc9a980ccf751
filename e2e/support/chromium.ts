import type { LaunchOptions } from "@playwright/test";
import { findHeadlessChromium } from "../../scripts/programs.js";

/** They save processor time, and change nothing that a page can see. */
const THRIFT = [
  "--disable-gpu",
  "--in-process-gpu",
  // Most pages end before optimised code would pay for itself, and so does the wasm that loads the model.
  "--js-flags=--no-maglev --invocation-count-for-turbofan=20000 --wasm-tiering-budget=1000000000",
];

export const HEADLESS_SHELL = {
  executablePath: await findHeadlessChromium(),
  args: THRIFT,
} satisfies LaunchOptions;

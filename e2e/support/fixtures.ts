/** Every test runs on the built app in a fresh profile, and fails on a page error, a CSP violation or a stray request. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  chromium,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { findChromium } from "../../scripts/programs.js";
import type { Carryover } from "../../worker/api/scripting.ts";
import type { NewNote, Note } from "../../worker/notes/note.ts";

declare global {
  interface Window {
    carryover: Carryover;
  }
}

export interface Guard {
  /** Lets the app reach a server that the test set up. */
  allowOrigin(url: string): void;
  /** Lets a page error pass that the test provokes. */
  allowError(pattern: RegExp): void;
  watch(context: BrowserContext): Promise<void>;
}

interface Fixtures {
  guard: Guard;
  /** A page with the app open, in an empty profile. */
  app: Page;
  /** The same in one more profile: another device. */
  newProfile: (options?: BrowserContextOptions) => Promise<Page>;
  /** Starts a browser on this test's profile, which is on disk. `whole` asks for more than the headless shell. */
  launch: (options?: { whole?: boolean }) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  guard: async ({ baseURL }, use) => {
    const origins = new Set([new URL(baseURL as string).origin]);
    const allowed: RegExp[] = [];
    const [errors, requests]: string[][] = [[], []];
    await use({
      allowOrigin: (url) => void origins.add(new URL(url).origin),
      allowError: (pattern) => void allowed.push(pattern),
      async watch(context) {
        context.on("weberror", (error) => errors.push(error.error().stack || error.error().message));
        context.on("request", (request) => requests.push(request.url()));
        await context.addInitScript(() =>
          addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
            reportError(new Error(`Content security policy: ${violatedDirective} blocked ${blockedURI}`)),
          ),
        );
      },
    });
    expect(
      errors.filter((error) => !allowed.some((pattern) => pattern.test(error))),
      "page errors",
    ).toEqual([]);
    const strays = requests.filter((url) => /^(http|ws)/.test(url) && !origins.has(new URL(url).origin));
    expect(strays, "requests to other origins").toEqual([]);
  },

  context: async ({ context, guard }, use) => {
    await guard.watch(context);
    await use(context);
  },

  app: async ({ page }, use) => {
    await use(await open(page));
  },

  newProfile: async ({ browser, guard }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await guard.watch(context);
      return open(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  launch: async ({ baseURL, launchOptions, guard }, use) => {
    const profile = mkdtempSync(join(tmpdir(), "carryover-profile-"));
    let context: BrowserContext | undefined;
    await use(async ({ whole = false } = {}) => {
      context = await chromium.launchPersistentContext(profile, {
        ...launchOptions,
        ...(whole && { executablePath: await findChromium() }),
        baseURL,
      });
      await guard.watch(context);
      return context.pages()[0];
    });
    await context?.close();
    rmSync(profile, { recursive: true, maxRetries: 10 });
  },
});

export { expect };

/** `address` is relative to the app: "#/search?q=port", "?sample#/tree". */
export async function open(page: Page, address = ""): Promise<Page> {
  await page.goto(/^http/.test(address) ? address : `./${address}`);
  await page.locator("main h1").waitFor();
  return page;
}

/** Writes notes in order through the scripting interface. */
export function seed(page: Page, notes: (string | NewNote)[]): Promise<Note[]> {
  return page.evaluate(async (inputs) => {
    const written = [];
    for (const input of inputs)
      written.push(await window.carryover.note(typeof input === "string" ? { text: input } : input));
    return written;
  }, notes);
}

/** Of all notes, oldest first. */
export function texts(page: Page): Promise<string[]> {
  return page.evaluate(async () => (await window.carryover.notes()).notes.map(({ text }) => text));
}

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name });

/** Follows links of the navigation: a place, and perhaps one of its tabs. */
export async function goTo(page: Page, ...names: string[]): Promise<void> {
  for (const name of names)
    await page.getByRole("navigation").getByRole("link", { name, exact: true }).last().click();
}

export async function switchProject(page: Page, label: string): Promise<void> {
  await page.getByLabel("Current project").selectOption({ label });
}

export function clipboardText(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Skips where a program is missing, but fails in CI, where nothing may be skipped. */
export function needs(present: unknown, what: string): void {
  if (!present && process.env.CARRYOVER_STRICT) throw new Error(`This test needs ${what}.`);
  test.skip(!present, `needs ${what}`);
}

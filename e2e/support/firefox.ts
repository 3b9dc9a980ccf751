import assert from "node:assert/strict";
import puppeteer, { type Browser } from "puppeteer-core";

/**
 * While WebDriver watches workers, about one in forty that starts another worker freezes for good (Firefox 153).
 * An undriven Firefox does not, so the watching is turned off.
 */
const STOP_WATCHING_WORKERS = 'globalThis.ChromeUtils?.unregisterProcessActor("WebDriverWorkerListener")';

/** Puppeteer's types leave out its WebDriver connection. */
interface Driven {
  connection: {
    send(
      method: string,
      params: object,
    ): Promise<{ result: { type?: string; contexts: { context: string }[] } }>;
  };
}

export async function launchFirefox(executablePath: string): Promise<Browser> {
  const args = ["--remote-allow-system-access"];
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, args, timeout: 90_000 });
  try {
    const { connection } = browser as Browser & Driven;
    const tree = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
    const { result } = await connection.send("script.evaluate", {
      expression: STOP_WATCHING_WORKERS,
      target: { context: tree.result.contexts[0].context },
      awaitPromise: false,
    });
    assert.equal(result.type, "success", JSON.stringify(result));
    return browser;
  } catch (error) {
    await browser.close();
    throw error;
  }
}

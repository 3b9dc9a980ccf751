import { existsSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, listen } from "../../bin/serve.js";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";

/** A browser keeps a notebook under its address, port included: these can never change. */
const [HOST, PORT] = ["127.0.0.1", 4747];

/** Bare `carryover`. */
export const verb: Verb<{ port?: string; host?: string }> = {
  details: `Without a verb, serves the Carryover app at http://${HOST}:${PORT}/.`,
  flags: {
    "--port <number>": "Listen on another port. Another port is another notebook",
    "--host <address>": `Listen on another address than ${HOST}`,
  },
  async run(invocation, _, { host = HOST, port: portText = String(PORT) }) {
    const [port, app] = [Number(portText), join(invocation.root, "dist")];
    if (!/^\d+$/.test(portText) || port < 1 || port > 65535)
      throw new UsageError(`--port takes a number from 1 to 65535, not "${portText}".`);
    // Node would read an empty host as every address.
    if (host.trim() === "") throw new UsageError(`--host takes an address, such as ${HOST}.`);
    if (!existsSync(join(app, "index.html")))
      throw new Error(`the app is not built: ${app} is missing. Run npm run build.`);

    const url = `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
    await listen(filesUnder(app), port, host).catch((error) => {
      throw new Error(whyNotListening(error, url, host, port));
    });
    if (port !== PORT || host !== HOST) {
      say(
        `Warning: another ${port === PORT ? "host" : "port"} is another notebook. The browser keeps notes by address, so those written at the usual one (${HOST}, port ${PORT}) do not show here. Export and import, or sync, to bring them over.`,
      );
    }
    if (!/^(localhost|127\.[\d.]+|::1)$/.test(host)) {
      say(
        "Warning: other devices can load the app from here. Without HTTPS it cannot be installed or work offline there.",
      );
    }
    print(`Carryover is at ${url} (Ctrl+C stops it)`);
    return undefined;
  },
};

function whyNotListening(error: NodeJS.ErrnoException, url: string, host: string, port: number): string {
  if (error.code === "EADDRINUSE") {
    return `port ${port} is already in use. If Carryover is running there, open ${url}
Otherwise stop the program that uses it. --port chooses another, but another port is another notebook.`;
  }
  if (error.code === "EACCES") return `this user may not listen on port ${port}. Choose a --port above 1023.`;
  return `cannot listen on ${host} (${error.code}). Give --host an address of this computer, or leave it out.`;
}

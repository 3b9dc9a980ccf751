import { existsSync } from "node:fs";
import { join } from "node:path";
import { Candidate } from "../host/candidate.ts";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";
import { HOST, isLoopback, listenerAt, offerOf, PORT, pairingLink } from "./addresses.ts";
import { serveApp } from "./app.ts";

const EVERY_ADDRESS = /^(0\.0\.0\.0|::)$/;

/** Bare `carryover`. */
export const verb: Verb<{ port?: string; host?: string }> = {
  details: `Without a verb, serves the Carryover app at http://${HOST}:${PORT}/, and prints a link that pairs it with the home folder.`,
  flags: {
    "--port <number>": "Listen on another port. Another port is another notebook",
    "--host <address>": `Listen on another address than ${HOST}`,
  },
  async run(invocation, _, { host = HOST, port: portText = String(PORT) }) {
    const [port, app] = [Number(portText), join(invocation.root, "dist")];
    if (!/^\d+$/.test(portText) || port < 1 || port > 65535)
      throw new UsageError(`--port takes a number from 1 to 65535, not "${portText}".`);
    const url = urlOf(host, port);
    // An empty host, which Node would read as every address, makes no URL either.
    if (!URL.canParse(url)) throw new UsageError(`--host takes an address, such as ${HOST}.`);
    if (!existsSync(join(app, "index.html")))
      throw new Error(`the app is not built: ${app} is missing. Run npm run build.`);
    const pairsAt = EVERY_ADDRESS.test(host) ? urlOf(HOST, port) : url;
    // The app is served even if the home folder cannot be used.
    const offer = await pairingLink(invocation, pairsAt).then(
      (link) => `\n${offerOf(link)}`,
      (error) => void say(`Warning: the app cannot pair with your agents' notes. ${error.message}`),
    );
    const candidate = new Candidate(invocation, "carryover in a terminal", pairsAt);
    if (offer) await candidate.look();
    try {
      await serveApp(invocation, pairsAt, host);
    } catch (error) {
      await candidate.withdraw();
      if (offer && url === pairsAt && isLoopback(url) && (await listenerAt(invocation, url)) === "ours")
        return void print(`Carryover is at ${url} (it was running already)${offer}`);
      throw new Error(whyNotListening(error as Error, url, host, port));
    }
    if (port !== PORT || host !== HOST) {
      say(
        `Warning: another ${port === PORT ? "host" : "port"} is another notebook. The browser keeps notes by address, so those written at the usual one (${HOST}, port ${PORT}) do not show here. Export and import, or sync, to bring them over.`,
      );
    }
    if (!isLoopback(url)) {
      say(
        "Warning: other devices can load the app from here. Without HTTPS it cannot be installed or work offline there.",
      );
    }
    print(`Carryover is at ${url} (Ctrl+C stops it)${offer ?? ""}`);
    return undefined;
  },
};

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}

function whyNotListening(error: NodeJS.ErrnoException, url: string, host: string, port: number): string {
  if (error.code === "EADDRINUSE") {
    return `port ${port} is already in use. If that is Carryover with another home folder, open ${url}
Otherwise stop the program that uses it. --port chooses another, but another port is another notebook.`;
  }
  if (error.code === "EACCES") return `this user may not listen on port ${port}. Choose a --port above 1023.`;
  return `cannot listen on ${host} (${error.code}). Give --host an address of this computer, or leave it out.`;
}

import { existsSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { HOME_ROUTE } from "../../worker/sync/home/route.ts";
import type { Invocation } from "../invocation.ts";
import { print, say } from "../terminal.ts";
import { UsageError, type Verb } from "../verb.ts";
import { filesUnder } from "./files.ts";
import { homeRoute } from "./home-route.ts";
import { listen } from "./http.ts";

/** A browser keeps a notebook under its address, port included: these can never change. */
const [HOST, PORT] = ["127.0.0.1", 4747];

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
    // Node would read an empty host as every address.
    if (host.trim() === "") throw new UsageError(`--host takes an address, such as ${HOST}.`);
    if (!existsSync(join(app, "index.html")))
      throw new Error(`the app is not built: ${app} is missing. Run npm run build.`);

    const url = urlOf(host, port);
    const files = filesUnder(app);
    let home: ReturnType<typeof openToPairing> | undefined;
    const listener: RequestListener = async (request, response) => {
      const route = request.url?.startsWith(HOME_ROUTE) ? (await home)?.route : undefined;
      (route ?? files)(request, response);
    };
    await listen(listener, port, host).catch((error) => {
      throw new Error(whyNotListening(error, url, host, port));
    });
    home = openToPairing(invocation, urlOf(EVERY_ADDRESS.test(host) ? HOST : host, port));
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
    const link = (await home)?.link;
    const offer = link
      ? `\nTo share its notes with your agents, open this link once. Keep it to yourself:\n  ${link}`
      : "";
    print(`Carryover is at ${url} (Ctrl+C stops it)${offer}`);
    return undefined;
  },
};

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}/`;
}

/** The app is served even if the home folder cannot be used. */
async function openToPairing(
  invocation: Invocation,
  url: string,
): Promise<{ link: string; route: RequestListener } | undefined> {
  try {
    const notebook = await invocation.notebook();
    const token = await notebook.homeToken();
    await notebook.start();
    // A browser puts nothing after the "#" into a request.
    return {
      link: `${url}#/sync?home=${token}`,
      route: homeRoute({ home: invocation.home, notebook, url, token }),
    };
  } catch (error) {
    say(`Warning: the app cannot pair with your agents' notes. ${(error as Error).message}`);
    return undefined;
  }
}

function whyNotListening(error: NodeJS.ErrnoException, url: string, host: string, port: number): string {
  if (error.code === "EADDRINUSE") {
    return `port ${port} is already in use. If Carryover is running there, open ${url}
Otherwise stop the program that uses it. --port chooses another, but another port is another notebook.`;
  }
  if (error.code === "EACCES") return `this user may not listen on port ${port}. Choose a --port above 1023.`;
  return `cannot listen on ${host} (${error.code}). Give --host an address of this computer, or leave it out.`;
}

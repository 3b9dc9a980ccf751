import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { filesUnder } from "../../cli/serve/files.ts";

export interface Site {
  url: string;
  /** Every request that reached the host, as "GET /path". */
  requests: string[];
  /** Replaces the files, as a deployment does. */
  publish(folder: string): void;
  stop(): void;
}

/** A static host of its own, with dist/ under `path`. Stopping it is as offline as a test can get. */
export async function startSite(path = "/", { https = false } = {}): Promise<Site> {
  let files = filesUnder("dist");
  const requests: string[] = [];
  const answer: RequestListener = (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  };
  const pem = https && selfSigned();
  const server = pem ? createSecureServer({ key: pem, cert: pem }, answer) : createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `${https ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    requests,
    publish(folder) {
      files = filesUnder(folder);
    },
    stop: () => server.close().closeAllConnections(),
  };
}

/** A key and its certificate, good for a day. */
function selfSigned(): Buffer {
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 -keyout -";
  return execFileSync("openssl", request.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
}

/** A second real build, in which every script has another name. */
export function buildNextRelease(folder: string): void {
  execFileSync(process.execPath, [
    "node_modules/vite/bin/vite.js",
    "build",
    ...["--outDir", folder, "--minify", "false", "--logLevel", "error"],
  ]);
}

import { execFileSync } from "node:child_process";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { filesUnder } from "../../cli/serve/files.ts";
import { listen } from "../../cli/serve/http.ts";

export interface Site {
  url: string;
  /** Every request that reached the host, as "GET /path". */
  requests: string[];
  /** Replaces the files, as a deployment does. */
  publish(folder: string): void;
  stop(): void;
}

/** A static host of its own, with dist/ under `path`. Stopping it is as offline as a test can get. */
export async function startSite(path = "/"): Promise<Site> {
  let files = filesUnder("dist");
  const requests: string[] = [];
  const isInside = ({ url = "" }: IncomingMessage): boolean => url.startsWith(path);
  const server = await listen(
    (request, response) => {
      requests.push(`${request.method} ${request.url}`);
      if (!isInside(request)) return void response.writeHead(404).end();
      request.url = request.url?.slice(path.length - 1);
      files(request, response);
    },
    0,
    "127.0.0.1",
  );
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    requests,
    publish(folder) {
      files = filesUnder(folder);
    },
    stop: () => server.close().closeAllConnections(),
  };
}

/** A second real build, in which every script has another name. */
export function buildNextRelease(folder: string): void {
  execFileSync(process.execPath, [
    "node_modules/vite/bin/vite.js",
    "build",
    ...["--outDir", folder, "--minify", "false", "--logLevel", "error"],
  ]);
}

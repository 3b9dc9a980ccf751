import type { Server } from "node:http";
import { join } from "node:path";
import { HOME_ROUTE } from "../../worker/sync/home/route.ts";
import type { Invocation } from "../invocation.ts";
import { filesUnder } from "./files.ts";
import { homeRoute } from "./home-route.ts";
import { listen } from "./http.ts";

/** Serves the app's files and the pairing route at `url`. `host` is where to listen, if that is wider. */
export function serveApp(invocation: Invocation, url: string, host?: string): Promise<Server> {
  const [files, route] = [filesUnder(join(invocation.root, "dist")), homeRoute(invocation, url)];
  const { hostname, port } = new URL(url);
  return listen(
    (request, response) => (request.url?.startsWith(HOME_ROUTE) ? route : files)(request, response),
    Number(port || 80),
    host ?? hostname.replace(/[[\]]/g, ""),
  );
}

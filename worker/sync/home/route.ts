/** The page's side of the route by which the command serves its home folder. cli/serve/home-route.ts is the other. */
import { fault, type Remote } from "../remotes/remote.ts";

export const HOME_ROUTE = "/home/";
/** In milliseconds. The command may be opening a long log. */
const PATIENCE = 120_000;

export interface HomeRoute extends Remote {
  json<T>(path: "place" | "given"): Promise<T>;
}

export function homeRoute(origin: string, token: string): HomeRoute {
  const ask = async (path: string, body?: Uint8Array): Promise<Uint8Array | null> => {
    const [status, bytes] = await fetch(origin + HOME_ROUTE + path, {
      method: body ? "POST" : "GET",
      body: body as BodyInit | undefined,
      headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
      cache: "no-store",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE),
    })
      .then(async (response) => [response.status, new Uint8Array(await response.arrayBuffer())] as const)
      .catch(() => {
        throw fault(
          "unreachable",
          "The carryover command is not running. Start it in a terminal, and this catches up.",
        );
      });
    if (status === 200) return bytes;
    if (status === 404) return null;
    if (status === 401 || status === 403)
      throw fault(
        "password",
        "The link is not the one that carryover prints now. Run carryover, and open its link.",
      );
    throw fault("server", new TextDecoder().decode(bytes.subarray(0, 1000)).trim());
  };
  const json = async <T>(path: string): Promise<T> => {
    const bytes = await ask(path);
    try {
      return JSON.parse(new TextDecoder().decode(bytes ?? undefined));
    } catch {
      throw fault(
        "not-a-folder",
        "This page does not come from the carryover command. Run carryover, and open its link.",
      );
    }
  };
  return {
    tidiesItself: true,
    json,
    list: () => json("segments"),
    get: (name) => ask(`segments/${encodeURIComponent(name)}`),
    put: async (_, bytes) => void (await ask("segments", bytes)),
    delete: () => Promise.reject(new Error("The home folder deletes its own files")),
  };
}

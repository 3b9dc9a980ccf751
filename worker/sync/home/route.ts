/** The page's side of the route by which the command serves its home folder. cli/serve/home-route.ts is the other. */
import { fault, type Remote } from "../remotes/remote.ts";

export const HOME_ROUTE = "/home/";
/** In milliseconds. The host may be opening a long log, but lists its files without that. */
const [PATIENCE, FOR_A_LIST] = [120_000, 5000];

export interface HomeRoute extends Remote {
  /** One of cli/serve/questions.ts. */
  json<T>(question: string, input?: unknown): Promise<T>;
  bytes(path: string): Promise<Uint8Array | null>;
}

export function homeRoute(origin: string, token: string): HomeRoute {
  const ask = async (path: string, body?: Uint8Array): Promise<Uint8Array | null> => {
    const [status, bytes] = await fetch(origin + HOME_ROUTE + path, {
      method: body ? "POST" : "GET",
      body: body as BodyInit | undefined,
      headers: { Authorization: `Bearer ${encodeURIComponent(token)}` },
      cache: "no-store",
      redirect: "error",
      signal: AbortSignal.timeout(path === "segments" && !body ? FOR_A_LIST : PATIENCE),
    })
      .then(async (response) => [response.status, new Uint8Array(await response.arrayBuffer())] as const)
      .catch(() => {
        throw fault(
          "unreachable",
          "Carryover is not running on this computer. Start an agent or run carryover, and this catches up. “carryover connect” makes it start at login.",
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
  const json = async <T>(path: string, input?: unknown): Promise<T> => {
    const bytes = await ask(
      path,
      input === undefined ? undefined : new TextEncoder().encode(JSON.stringify(input)),
    );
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
    bytes: ask,
    list: () => json("segments"),
    get: (name) => ask(`segments/${encodeURIComponent(name)}`),
    put: async (_, bytes) => void (await ask("segments", bytes)),
    delete: () => Promise.reject(new Error("The home folder deletes its own files")),
  };
}

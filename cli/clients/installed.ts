/** The clients on this computer. */
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { ClientId } from "../../worker/agents/connecting.ts";
import type { Invocation } from "../invocation.ts";
import { type Client, clientOf, type Launch, type Server, type System } from "./clients.ts";
import { writtenInFile } from "./settings-file.ts";

/** These links outlast an upgrade of Node, where the path that they lead to holds its version. */
const LASTING_NODES = [
  "/opt/homebrew/bin/node",
  "/usr/local/bin/node",
  "/home/linuxbrew/.linuxbrew/bin/node",
];

type Installation = Pick<Invocation, "root" | "home">;

export function systemHere(): System {
  const list = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
  return { platform: process.platform, userHome: homedir(), env: process.env, list };
}

export function launchOf({ root, home }: Installation): Launch {
  const lasting = LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === process.execPath);
  return { node: lasting ?? process.execPath, script: join(root, "bin", "carryover.js"), home };
}

export function clientHere(id: ClientId, installation: Installation): Client {
  return clientOf(id, systemHere(), launchOf(installation));
}

/** The home folder that the client's server names now. */
export function connectedHome(id: ClientId, installation: Installation): string | undefined {
  try {
    const { args } = writtenInFile(clientHere(id, installation).settings[0]) as Server;
    return args[args.indexOf("--home") + 1];
  } catch {
    // It has none of ours, or a file that cannot be read.
    return undefined;
  }
}

export function isInstalled({ signs, program }: Client): boolean {
  const folders = program ? (process.env.PATH ?? "").split(delimiter).filter(Boolean) : [];
  const programs = folders.flatMap((folder) =>
    ["", ".exe", ".cmd"].map((end) => join(folder, program + end)),
  );
  return [...signs, ...programs].some((path) => existsSync(path));
}

export function hasHook(id: ClientId, invocation: Invocation): boolean {
  try {
    return clientHere(id, invocation).settings.some((each) => each.kind === "hook" && writtenInFile(each));
  } catch {
    // The client cannot read that file either.
    return false;
  }
}

/** The host's end of the socket. A connection carries one line of JSON each way, or waits in silence for the end. */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmdirSync, rmSync } from "node:fs";
import { type Socket as Connection, createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type Asked, REQUESTS, type Requests } from "./requests.ts";

/** In bytes. Node cuts a longer path short without a word. */
const LONGEST_ADDRESS = 103;

export interface Socket {
  address: string;
  close(): void;
}

/** `folder` is its owner's alone. Windows lets no other user write to a pipe. */
export async function openSocket(folder: string, asked: Asked): Promise<Socket> {
  const address = newAddress(folder);
  const connections = new Set<Connection>();
  const server = createServer((socket) => {
    connections.add(socket.on("close", () => connections.delete(socket)));
    const lines = createInterface(socket.unref().on("error", ignore)).on("error", ignore);
    lines.once("line", async (line) => socket.end(`${await answerTo(line, asked)}\n`));
  }).unref();
  await once(server.listen(address), "listening");
  if (process.platform !== "win32") chmodSync(address, 0o600);
  return {
    address,
    close() {
      server.close();
      for (const connection of connections) connection.destroy();
      removeSocket(address);
    },
  };
}

/** Its folder goes too, if it was made for it. */
export function removeSocket(address: string): void {
  try {
    if (address.endsWith(".sock")) rmSync(address, { force: true });
    if (address.startsWith("/tmp/carryover-host-")) rmdirSync(dirname(address));
  } catch {
    // It is in nobody's way.
  }
}

function newAddress(folder: string): string {
  const name = randomBytes(6).toString("hex");
  if (process.platform === "win32") return `\\\\.\\pipe\\carryover-${name}`;
  const address = join(folder, `${name}.sock`);
  if (Buffer.byteLength(address) <= LONGEST_ADDRESS) return address;
  return join(mkdtempSync("/tmp/carryover-host-"), `${name}.sock`);
}

async function answerTo(line: string, asked: Asked): Promise<string> {
  try {
    const [name, ...input] = JSON.parse(line) as [keyof Requests, ...unknown[]];
    if (!Object.hasOwn(REQUESTS, name)) throw new Error(`The host knows no request "${name}".`);
    return JSON.stringify({ answer: await Reflect.apply(REQUESTS[name], undefined, [asked, ...input]) });
  } catch (error) {
    return JSON.stringify({ failure: (error as Error).message });
  }
}

function ignore(): void {}

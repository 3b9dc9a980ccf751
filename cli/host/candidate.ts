/**
 * Every process that stays up is a candidate for its home's host. It watches the recorded host, also if that is
 * itself, and takes over when that is gone, silent or older. docs/reference/host.md has the whole.
 */
import { existsSync, realpathSync } from "node:fs";
import type { Server } from "node:http";
import { connect } from "node:net";
import { dirname } from "node:path";
import { makePrivateFolder, publish, remove } from "../../worker/platform/node/disk.ts";
import type { Invocation } from "../invocation.ts";
import { askHost, type HostRecord, recordedHost, recordFile } from "./ask.ts";
import { freeMemoryAtRest } from "./resting.ts";
import { openSocket, removeSocket, type Socket } from "./socket.ts";

declare const BUILT_AT: string;

/** In milliseconds. */
const [LOOK_EVERY, PING_EVERY, SILENT_AFTER] = [2000, 10_000, 5000];

export class Candidate {
  isHost = false;
  private socket?: Socket;
  private readonly servers = new Map<string, Server>();
  private looking?: Promise<void>;
  private timer?: NodeJS.Timeout;
  /** The host whose end this process would hear at once, and when it last answered. */
  private watched?: { address: string; at: number };
  private hasWithdrawn = false;

  constructor(
    private readonly invocation: Invocation,
    private readonly role: string,
    /** An address that this process serves whether it is host or not. */
    private readonly ownUrl?: string,
  ) {
    invocation.candidate = this;
    freeMemoryAtRest();
  }

  /** Settles who is host, now and from now on. It never fails, and keeps no process alive. */
  look(): Promise<void> {
    if (this.hasWithdrawn) return Promise.resolve();
    this.timer ??= setInterval(() => this.look(), LOOK_EVERY).unref();
    this.looking ??= this.settle()
      // What is wrong with the home folder shows in the next call that uses it.
      .catch(() => {})
      .finally(() => (this.looking = undefined));
    return this.looking;
  }

  async withdraw(): Promise<void> {
    this.hasWithdrawn = true;
    clearInterval(this.timer);
    await this.looking;
    const { home } = this.invocation;
    if (this.isOwn(recordedHost(home))) remove(recordFile(home));
    await this.stepDown();
  }

  private async settle(): Promise<void> {
    const { home } = this.invocation;
    if (!existsSync(home)) return this.stepDown();
    const host = recordedHost(home);
    const holds = host && host.build >= BUILT_AT && (await this.isAlive(host));
    // Where no record can be left, as in a read-only home, each process looks after itself.
    const leads = holds ? this.isOwn(host) : await this.takeOver(host).catch(() => true);
    return leads ? this.lead() : this.stepDown();
  }

  private async isAlive(host: HostRecord): Promise<boolean> {
    const [{ address }, at, { watched }] = [host, performance.now(), this];
    if (watched?.address === address && at - watched.at < PING_EVERY) return true;
    if (!(await answers(this.invocation.home, host))) return false;
    if (watched?.address !== address) {
      const line = connect(address).unref().resume();
      line
        .on("error", () => {})
        .on("close", () => {
          if (this.watched?.address !== address) return;
          this.watched = undefined;
          this.look();
        });
    }
    this.watched = { address, at };
    return true;
  }

  /** False if another candidate was quicker. */
  private async takeOver(former?: HostRecord): Promise<boolean> {
    const { invocation, role } = this;
    const [{ home }, { lock }] = [invocation, await invocation.platform()];
    const hasWon = await lock("host", async () => {
      if (recordedHost(home)?.address !== former?.address) return false;
      const file = recordFile(home);
      makePrivateFolder(dirname(file));
      this.socket?.close();
      this.socket = await openSocket(dirname(file), {
        async notebook() {
          const notebook = await invocation.notebook();
          await notebook.catchUp();
          return notebook;
        },
        yieldIfReplaced: async () => (this.isOwn(recordedHost(home)) ? undefined : this.stepDown()),
      });
      const record = { address: this.socket.address, home: realpathSync(home), build: BUILT_AT, role };
      publish(file, JSON.stringify({ ...record, pid: process.pid } satisfies HostRecord), { flush: false });
      this.isHost = true;
      return true;
    });
    if (hasWon && former) {
      // An older version lets go of its ports before it hangs up.
      if (former.build < BUILT_AT) await answers(home, former);
      removeSocket(former.address);
    }
    return hasWon;
  }

  private async lead(): Promise<void> {
    const { invocation, servers } = this;
    this.isHost = true;
    await (await invocation.notebook()).start();
    const { pairedUrls } = await import("../serve/addresses.ts");
    for (const url of await pairedUrls(invocation)) {
      if (url === this.ownUrl || servers.has(url)) continue;
      // A port that is taken is tried again at the next look.
      const server = await (await import("../serve/app.ts")).serveApp(invocation, url).catch(() => {});
      if (server) servers.set(url, server.unref());
    }
  }

  private async stepDown(): Promise<void> {
    if (!this.isHost) return;
    for (const server of this.servers.values()) server.close().closeAllConnections();
    this.servers.clear();
    this.socket?.close();
    [this.isHost, this.socket] = [false, undefined];
    await (await this.invocation.notebook()).releaseModel();
    // That ends sync. The next call opens a notebook without timers.
    await this.invocation.close();
  }

  private isOwn(host?: HostRecord): boolean {
    return host !== undefined && host.address === this.socket?.address;
  }
}

export async function answers(home: string, host: HostRecord): Promise<boolean> {
  return (await askHost(home, "ping", [], SILENT_AFTER, host).catch(() => {})) === true;
}

/** Real WebDAV (rclone) and S3 (SeaweedFS) servers on loopback, for the tests. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { AwsClient } from "aws4fetch";
import { onPath } from "./programs.js";

/** rclone before 1.73.2 does not answer a browser's preflight. */
const PACKAGES = { rclone: "rclone>=1.73.2", weed: "seaweedfs" };
const CACHE = fileURLToPath(new URL("../.cache/servers/", import.meta.url));
const START_WITHIN = 180_000;

type Program = keyof typeof PACKAGES;

export interface Server<Login> {
  /** Ends in a slash. */
  url: string;
  login: Login;
  /** Where it keeps its data. */
  directory: string;
  stop(): Promise<void>;
}

export type WebdavServer = Server<{ username: string; password: string }>;
export type S3Server = Server<{ accessKeyId: string; secretAccessKey: string }>;

/** Whether tests that need this program can run. If not it says so, and under CARRYOVER_STRICT it throws. */
export function isAvailable(program: Program | "age" | "script"): boolean {
  if (isInstalled(program)) return true;
  const message = `${program} was not found. docs/reference/sync.md says where to get it.`;
  if (process.env.CARRYOVER_STRICT) throw new Error(message);
  console.warn(`\n*** SKIPPING TESTS: ${message} ***\n`);
  return false;
}

/** Without an `origin` it sends no CORS headers. */
export async function startWebdav(origin?: string): Promise<WebdavServer> {
  const [port] = await freePorts(1);
  const login = { username: "tester", password: "pässword: for tests" };
  const url = `http://127.0.0.1:${port}/`;
  const argumentsFor = (directory: string): string[] => [
    ...["serve", "webdav", directory, "--addr", `127.0.0.1:${port}`, "--config", ""],
    ...["--user", login.username, "--pass", login.password, "--dir-cache-time", "0s"],
    ...(origin ? ["--allow-origin", origin] : []),
  ];
  return {
    url,
    login,
    ...(await run("rclone", argumentsFor, async () => (await fetch(url)).status === 401)),
  };
}

/** The address is that of an empty bucket. */
export async function startS3(origin = "http://localhost"): Promise<S3Server> {
  const ports = await freePorts(8);
  const login = { accessKeyId: "tester", secretAccessKey: "secret/for+tests" };
  const url = `http://127.0.0.1:${ports[0]}/notes/`;
  const argumentsFor = (directory: string): string[] => {
    const credentials = [{ accessKey: login.accessKeyId, secretKey: login.secretAccessKey }];
    const identities = [{ name: "tester", credentials, actions: ["Admin", "Read", "Write", "List"] }];
    writeFileSync(join(directory, "identities.json"), JSON.stringify({ identities }));
    return [
      ...["server", `-dir=${directory}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"],
      ...["-master.volumeSizeLimitMB=16", "-volume.max=32", "-volume.minFreeSpace=10MiB"],
      ...[
        "-s3",
        "-s3.port.iceberg=0",
        `-s3.config=${directory}/identities.json`,
        `-s3.allowedOrigins=${origin}`,
      ],
      ...["s3", "filer"].map((part) => `-${part}.localSocket=${directory}/${part}.sock`),
      ...["s3", "master", "volume", "filer"].flatMap((part, index) => [
        `-${part}.port=${ports[2 * index]}`,
        `-${part}.port.grpc=${ports[2 * index + 1]}`,
      ]),
    ];
  };
  const client = new AwsClient({ ...login, service: "s3", retries: 0 });
  const succeeds = async (method: string, target: string, body?: string): Promise<boolean> =>
    (await client.fetch(target, { method, body, signal: AbortSignal.timeout(5000) })).ok;
  // It answers well before it can store anything.
  const takesWrites = async (): Promise<boolean> => {
    await succeeds("PUT", url);
    return (await succeeds("PUT", `${url}ready`, "ready")) && succeeds("DELETE", `${url}ready`);
  };
  return { url, login, ...(await run("weed", argumentsFor, takesWrites)) };
}

async function run(
  program: Program,
  argumentsFor: (directory: string) => string[],
  isReady: () => Promise<boolean>,
): Promise<{ directory: string; stop(): Promise<void> }> {
  const directory = mkdtempSync(join(tmpdir(), `carryover-${program}-`));
  const child = spawn(locate(program) ?? program, argumentsFor(directory), {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-2000);
  });
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  const stop = async (): Promise<void> => {
    process.off("exit", kill);
    kill();
    await exited;
    rmSync(directory, { recursive: true, force: true });
  };
  for (const deadline = Date.now() + START_WITHIN; !(await isReady().catch(() => false)); await sleep(200)) {
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${program} did not start:\n${log}`);
  }
  return { directory, stop };
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function isInstalled(program: Program | "age" | "script"): boolean {
  // The BSDs' `script` takes other options, and has no --version.
  if (program === "age" || program === "script") return spawnSync(program, ["--version"]).status === 0;
  return locate(program) !== undefined;
}

function locate(program: Program): string | undefined {
  const found = onPath(program);
  if (found && (program !== "rclone" || answersPreflights(found))) return found;
  const cached = join(CACHE, program, "bin", program);
  if (!existsSync(cached) && onPath("micromamba")) install(program);
  return existsSync(cached) ? cached : undefined;
}

/** Beside its place first, as two test files may ask at once. */
function install(program: Program): void {
  mkdirSync(CACHE, { recursive: true });
  const prefix = join(CACHE, `${program}-${process.pid}`);
  console.warn(`Installing ${program} from conda-forge…`);
  const command = [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    PACKAGES[program],
  ];
  const { status } = spawnSync("micromamba", command, { stdio: ["ignore", "ignore", "inherit"] });
  if (status === 0 && !existsSync(join(CACHE, program))) renameSync(prefix, join(CACHE, program));
  rmSync(prefix, { recursive: true, force: true });
}

function answersPreflights(rclone: string): boolean {
  const version = /v(\d+\.\d+\.\d+)/.exec(
    spawnSync(rclone, ["version"], { encoding: "utf8" }).stdout ?? "",
  )?.[1];
  return (version ?? "0").localeCompare("1.73.2", "en", { numeric: true }) >= 0;
}

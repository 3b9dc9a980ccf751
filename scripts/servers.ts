/** Real WebDAV (rclone, nginx) and S3 (SeaweedFS, Garage) servers on loopback, for the tests. */
import { execFileSync, type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { AwsClient } from "aws4fetch";
import { onPath, succeeds } from "./programs.js";

/** rclone before 1.73.2 does not answer a browser's preflight. */
const FROM_CONDA = { rclone: "rclone>=1.73.2", weed: "seaweedfs", garage: "garage" };
const NGINX_FROM_DEBIAN = ["nginx", "libnginx-mod-http-dav-ext"];
export const SERVERS = ["rclone", "nginx", "weed", "garage"] as const;
const CACHE = fileURLToPath(new URL("../.cache/servers/", import.meta.url));
const QUIET: SpawnSyncOptions = { stdio: ["ignore", "ignore", "inherit"] };
const START_WITHIN = 180_000;
const LOGIN = { username: "tester", password: "pässword: for tests" };

type Program = (typeof SERVERS)[number];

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
  const message = `${program} was not found. CONTRIBUTING.md says where to get it.`;
  if (process.env.CARRYOVER_STRICT) throw new Error(message);
  console.warn(`\n*** SKIPPING TESTS: ${message} ***\n`);
  return false;
}

/** Without an `origin` it sends no CORS headers. */
export async function startWebdav(origin?: string): Promise<WebdavServer> {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}/`;
  const argumentsFor = (directory: string): string[] => [
    ...["serve", "webdav", directory, "--addr", `127.0.0.1:${port}`, "--config", ""],
    // At 0s, the timer that clears its cache can spin, and take a whole core.
    ...["--user", LOGIN.username, "--pass", LOGIN.password, "--dir-cache-time", "1ms"],
    ...(origin ? ["--allow-origin", origin] : []),
  ];
  return {
    url,
    login: LOGIN,
    ...(await run("rclone", argumentsFor, async () => (await fetch(url)).status === 401)),
  };
}

/** With its default limit of 1 MiB for a file, and without making missing folders. */
export async function startNginx(origin = "http://localhost"): Promise<WebdavServer> {
  const [port] = await freePorts(1);
  const url = `http://127.0.0.1:${port}/`;
  const argumentsFor = (directory: string): string[] => {
    const hash = createHash("sha1").update(LOGIN.password).digest("base64");
    writeFileSync(join(directory, "users"), `${LOGIN.username}:{SHA}${hash}\n`);
    mkdirSync(join(directory, "files"));
    const settings = `
      load_module "${CACHE}nginx/usr/lib/nginx/modules/ngx_http_dav_ext_module.so";
      daemon off; master_process off; pid pid; error_log stderr; events {}
      http {
        access_log off;
        ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((of) => `${of}_temp_path passing;`).join(" ")}
        server {
          listen 127.0.0.1:${port};
          root files;
          add_header Access-Control-Allow-Origin ${origin} always;
          add_header Access-Control-Allow-Methods "PROPFIND, GET, PUT, DELETE, MKCOL" always;
          add_header Access-Control-Allow-Headers "Authorization, Content-Type, Depth" always;
          if ($request_method = OPTIONS) { return 204; }
          auth_basic Carryover; auth_basic_user_file users;
          dav_methods PUT DELETE MKCOL; dav_ext_methods PROPFIND;
        }
      }`;
    writeFileSync(join(directory, "nginx.conf"), settings);
    return ["-p", `${directory}/`, "-c", "nginx.conf", "-e", "stderr"];
  };
  const { directory, stop } = await run("nginx", argumentsFor, async () => (await fetch(url)).status === 401);
  return { url, login: LOGIN, directory: join(directory, "files"), stop };
}

/** An empty bucket in the region "garage", without CORS. */
export async function startGarage(): Promise<S3Server> {
  const [port, rpcPort] = await freePorts(2);
  const secret = (bytes: number): string => randomBytes(bytes).toString("hex");
  const login = { accessKeyId: `GK${secret(12)}`, secretAccessKey: secret(32), region: "garage" };
  let file = "";
  const argumentsFor = (directory: string): string[] => {
    file = join(directory, "garage.toml");
    const settings = `
      metadata_dir = "${directory}/meta"
      data_dir = "${directory}/data"
      replication_factor = 1
      rpc_bind_addr = "127.0.0.1:${rpcPort}"
      rpc_public_addr = "127.0.0.1:${rpcPort}"
      rpc_secret = "${secret(32)}"
      s3_api = { s3_region = "garage", api_bind_addr = "127.0.0.1:${port}" }`;
    writeFileSync(file, settings);
    return ["-c", file, "server"];
  };
  const url = `http://127.0.0.1:${port}/notes/`;
  const server = await run("garage", argumentsFor, async () => (await fetch(url)).status > 0);
  const ask = (command: string): string =>
    execFileSync(locate("garage") as string, ["-c", file, ...command.split(" ")], {
      stdio: "pipe",
    }).toString();
  ask(`layout assign -z here -c 1G ${ask("node id -q").split("@")[0]}`);
  ask("layout apply --version 1");
  ask("bucket create notes");
  ask(`key import --yes ${login.accessKeyId} ${login.secretAccessKey}`);
  ask(`bucket allow --read --write notes --key ${login.accessKeyId}`);
  return { url, login, ...server };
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
      // Alone, it need not wait to be elected.
      "-master.peers=none",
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
  const isOk = async (method: string, target: string, body?: string): Promise<boolean> =>
    (await client.fetch(target, { method, body, signal: AbortSignal.timeout(5000) })).ok;
  // It answers well before it can store anything.
  const takesWrites = async (): Promise<boolean> => {
    await isOk("PUT", url);
    return (await isOk("PUT", `${url}ready`, "ready")) && isOk("DELETE", `${url}ready`);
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
  for (const deadline = Date.now() + START_WITHIN; !(await isReady().catch(() => false)); await sleep(50)) {
    if (child.exitCode === null && Date.now() < deadline) continue;
    await stop();
    throw new Error(`${program} did not start:\n${log}`);
  }
  return { directory, stop };
}

export async function freePorts(count: number): Promise<number[]> {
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
  // The system's nginx may lack the module for WebDAV.
  const found = program === "nginx" ? undefined : onPath(program);
  if (found && (program !== "rclone" || answersPreflights(found))) return found;
  const cached = join(CACHE, program, program === "nginx" ? "usr/sbin" : "bin", program);
  if (!existsSync(cached)) install(program);
  return existsSync(cached) ? cached : undefined;
}

/** Beside its place first, as two test files may ask at once. */
function install(program: Program): void {
  if (!onPath(program === "nginx" ? "apt-get" : "micromamba")) return;
  mkdirSync(CACHE, { recursive: true });
  const prefix = join(CACHE, `${program}-${process.pid}`);
  console.warn(`Installing ${program}…`);
  const channel = ["--override-channels", "-c", "conda-forge"];
  const isThere =
    program === "nginx"
      ? unpackFromDebian(NGINX_FROM_DEBIAN, prefix)
      : succeeds("micromamba", ["create", "-y", "-q", "-p", prefix, ...channel, FROM_CONDA[program]], QUIET);
  if (isThere && !existsSync(join(CACHE, program))) renameSync(prefix, join(CACHE, program));
  rmSync(prefix, { recursive: true, force: true });
}

/** Installing them would start a web server on port 80. */
function unpackFromDebian(packages: string[], cwd: string): boolean {
  mkdirSync(cwd);
  const apt = (...args: string[]): boolean => succeeds("apt-get", ["-qq", ...args], { ...QUIET, cwd });
  const download = (): boolean => apt("download", ...packages);
  if (!download() && !(apt("update") && download())) return false;
  return readdirSync(cwd).every((file) => succeeds("dpkg-deb", ["-x", file, "."], { ...QUIET, cwd }));
}

function answersPreflights(rclone: string): boolean {
  const version = /v(\d+\.\d+\.\d+)/.exec(
    spawnSync(rclone, ["version"], { encoding: "utf8" }).stdout ?? "",
  )?.[1];
  return (version ?? "0").localeCompare("1.73.2", "en", { numeric: true }) >= 0;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test } from "vitest";
import { listen } from "./serve.js";

/** A copy of the command beside a tiny app, so that these tests need no build. */
const root = mkdtempSync(join(tmpdir(), "carryover-command-"));
for (const path of ["bin", "package.json"]) cpSync(path, join(root, path), { recursive: true });
for (const folder of ["dist/assets", "dist-private"]) mkdirSync(join(root, folder), { recursive: true });
writeFileSync(join(root, "dist/index.html"), "<h1>App</h1>");
writeFileSync(join(root, "dist/assets/a.js"), "0");
writeFileSync(join(root, "dist-private/beside.txt"), "not the app");
symlinkSync(join(root, "package.json"), join(root, "dist/link.txt"));

const children = [];
afterEach(() => {
  for (const child of children.splice(0)) child.kill();
});
afterAll(() => rmSync(root, { recursive: true }));

/** Resolves when it ends, or says that it serves. */
async function run(...args) {
  const child = spawn(process.execPath, [join(root, "bin/carryover.js"), ...args], { cwd: tmpdir() });
  children.push(child);
  const result = { out: "", err: "", status: undefined };
  child.stderr.on("data", (text) => (result.err += text));
  const serving = new Promise((resolve) =>
    child.stdout.on("data", (text) => {
      result.out += text;
      if (result.out.includes("Carryover is at")) resolve([]);
    }),
  );
  [result.status] = await Promise.race([once(child, "close"), serving]);
  return result;
}

async function freePort() {
  const server = await listen(() => {}, 0, "127.0.0.1");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** Unlike fetch, this sends the path as it is written. */
async function ask(port, path, method = "GET") {
  const [response] = await once(request({ host: "127.0.0.1", port, path, method }).end(), "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    body: (await response.toArray()).join(""),
  };
}

test("--version and --help answer and end", async () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(await run("--version")).toEqual({ out: `${version}\n`, err: "", status: 0 });
  const help = await run("--help");
  expect(help.status).toBe(0);
  expect(help.out).toMatch(/http:\/\/127\.0\.0\.1:4747\/.*--port.*--host.*--version.*--help/s);
  expect(readFileSync("docs/guide/installing.md", "utf8")).toContain(`$ carryover --help\n${help.out}\`\`\``);
});

test.each([
  [["--port", "http"], /number from 1 to 65535, not "http"/],
  [["--port", "0"], /number from 1 to 65535/],
  [["--port", "65536"], /number from 1 to 65535/],
  [["--port"], /--help/],
  [["--host", " "], /--host takes an address/],
  [["--prot", "1"], /--prot.*--help/s],
  [["serve"], /serve.*--help/s],
])("%j is refused with the cause", async (args, message) => {
  expect(await run(...args)).toEqual({ out: "", err: expect.stringMatching(message), status: 2 });
});

test("it prints its address, warns of another notebook, and fails on a port that is taken", async () => {
  const port = await freePort();
  const first = await run("--port", port);
  expect(first.out).toContain(`http://127.0.0.1:${port}/`);
  await expect.poll(() => first.err).toContain("another port is another notebook");
  expect(await run("--port", port)).toEqual({
    out: "",
    err: expect.stringContaining(`port ${port} is already in use`),
    status: 1,
  });
});

test("it serves the app and nothing outside it", async () => {
  const port = await freePort();
  await run("--port", port);
  expect(await ask(port, "/?sample")).toMatchObject({
    status: 200,
    body: "<h1>App</h1>",
    headers: { "content-type": "text/html; charset=utf-8", "cache-control": "no-cache" },
  });
  expect((await ask(port, "/assets/a.js")).headers["content-type"]).toContain("text/javascript");
  expect(await ask(port, "/", "HEAD")).toMatchObject({ status: 200, body: "" });
  const outside = [
    "/../package.json",
    "/%2e%2e/package.json",
    "/..%2fpackage.json",
    "/../dist-private/beside.txt",
  ];
  for (const path of [...outside, "/link.txt", "/package.json", "/assets", "/assets/", "/%", "/%00"])
    expect((await ask(port, path)).status, path).toBe(404);
  expect((await ask(port, "/", "PUT")).status).toBe(405);
  expect((await ask(port, "/")).status).toBe(200);
});

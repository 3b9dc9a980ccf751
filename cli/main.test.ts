import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { Computer } from "./testing/computer.ts";

const computer = new Computer();
afterAll(() => computer.remove());

/** Resolves when it ends, or says that it serves. */
const run = (...args) => computer.start(args).printed(/Carryover is at/);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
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

test("it prints its address, warns of another notebook, and prints the link again unless another program has the port", async () => {
  const port = await freePort();
  const first = await run("--port", port);
  expect(first.out).toContain(`http://127.0.0.1:${port}/`);
  await expect.poll(() => first.err).toContain("another port is another notebook");
  expect(await computer.run(["--port", port])).toMatchObject({
    out: expect.stringContaining(/http\S+home=\w+/.exec(first.out)[0]),
    status: 0,
  });
  expect(await run("--port", port, "--home", "another")).toEqual({
    out: "",
    err: expect.stringContaining(`port ${port} is already in use`),
    status: 1,
  });
});

test("it serves the app and nothing outside it", async () => {
  const port = await freePort();
  const root = join(computer.user, "package");
  cpSync(computer.root, root, { recursive: true });
  mkdirSync(join(root, "dist-private"));
  writeFileSync(join(root, "dist-private/beside.txt"), "not the app");
  symlinkSync(join(root, "package.json"), join(root, "dist/link.txt"));
  const other = new Computer(root);
  onTestFinished(() => other.remove());
  await other.start(["--port", port]).printed(/Carryover is at/);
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

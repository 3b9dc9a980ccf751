import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isAvailable, startGarage, startWebdav } from "../../scripts/servers.ts";
import { openNotebook } from "../../worker/notebook.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { pairingLink } from "../../worker/sync/pairing-link.ts";
import { cheapKeySegment } from "../../worker/sync/testing/cheap-key.ts";
import { Computer } from "../testing/computer.ts";

const PASSPHRASE = "correct hörse";

function computer() {
  const made = new Computer();
  onTestFinished(() => made.remove());
  const notebook = () => openNotebook(nodePlatform(made.home, () => {}));
  return Object.assign(made, {
    notebook,
    note: (text) => notebook().note({ text }),
    texts: async () => (await notebook().notes()).notes.map(({ text }) => text).sort(),
  });
}

async function started(start) {
  const server = await start();
  onTestFinished(server.stop);
  return server;
}

/** Runs the command on a terminal, and answers each prompt in turn. Gives all that showed. */
async function onTerminal(on, address, answers) {
  const env = {
    ...on.env,
    SHELL: "/bin/sh",
    PATH: process.env.PATH,
    NODE: process.execPath,
    BIN: on.script,
    TO: address,
  };
  const child = spawn("script", ["-qec", '"$NODE" "$BIN" sync "$TO"', "/dev/null"], { env });
  let [shown, from] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (text) => {
    shown += text;
    if (answers.length === 0 || !shown.slice(from).includes(`${answers[0][0]}: `)) return;
    from = shown.length;
    child.stdin.write(`${answers.shift()[1]}\r`);
  });
  expect((await once(child, "close"))[0], shown).toBe(0);
  return shown;
}

test("a folder is remembered, rounds take turns, and a torn file of the home folder comes back from it", async () => {
  const laptop = computer();
  const shared = join(laptop.user, "Drop box");
  expect(await laptop.run(["sync"])).toMatchObject({
    status: 1,
    err: expect.stringContaining("carryover sync FOLDER"),
  });
  for (const [target, status] of [
    [join(laptop.home, "log"), 2],
    ["no/such/folder", 1],
    ["ftp://host/", 1],
  ])
    expect((await laptop.run(["sync", target])).status).toBe(status);
  await laptop.note("first");
  expect(await laptop.ok(["sync", "Drop box"])).toBe(`Synced with ${shared}: 1 sent, 0 received.\n`);

  await laptop.note("second");
  const rounds = await Promise.all([1, 2, 3].map(() => laptop.json(["sync"], { cwd: shared })));
  expect(rounds.map(({ sent }) => sent).sort()).toEqual([0, 0, 1]);
  expect(readdirSync(shared)).toHaveLength(2);

  const log = readdirSync(join(laptop.home, "log")).map((name) => join(laptop.home, "log", name));
  truncateSync(
    log.find((path) => readFileSync(path).includes("first")),
    60,
  );
  await laptop.note("third");
  expect(await laptop.json(["sync"])).toEqual({ sent: 1, received: 1 });
  expect(await laptop.texts()).toEqual(["first", "second", "third"]);

  expect(await laptop.ok(["sync", "--forget"])).toContain("No longer syncing");
  expect(await laptop.notebook().lastSync()).toBeUndefined();
});

test.runIf(isAvailable("rclone") && isAvailable("script"))(
  "WebDAV takes its secrets from the environment, a pairing link or a prompt, and never prints them",
  async () => {
    const { url, login, directory } = await started(startWebdav);
    const { name, bytes } = await cheapKeySegment(PASSPHRASE);
    mkdirSync(join(directory, "notes"));
    writeFileSync(join(directory, "notes", name), bytes);
    const [laptop, desktop, server, address] = [computer(), computer(), computer(), `${url}notes`];
    await laptop.note("From the laptop");
    const env = { CARRYOVER_USER: login.username, CARRYOVER_PASSWORD: login.password };
    const runs = [
      await laptop.run(["sync", address.replace("//", "//tester:mistaken@")]),
      await laptop.run(["sync", address], { env: { ...env, CARRYOVER_PASSPHRASE: "mistaken" } }),
      await laptop.run(["sync"]),
      await laptop.run(["sync", address], { env: { ...env, CARRYOVER_PASSPHRASE: PASSPHRASE } }),
      await laptop.run(["sync", address]),
      await server.run([
        "sync",
        pairingLink(
          "http://127.0.0.1/",
          { type: "webdav", url: address, ...login, passphrase: PASSPHRASE },
          true,
        ),
      ]),
    ];
    expect(runs.map(({ status }) => status)).toEqual([1, 1, 1, 0, 0, 0]);
    expect(runs[0].err).toMatch(/refused the user name or password.*CARRYOVER_PASSWORD/);
    expect(runs[1].err).toMatch(/passphrase does not open.*CARRYOVER_PASSPHRASE/);
    const shown = await onTerminal(desktop, address, [
      ["User name", login.username],
      ["Password", login.password],
      ["Passphrase", "mistaken"],
      ["Passphrase", PASSPHRASE],
    ]);
    expect(JSON.stringify(runs) + shown).not.toMatch(/mistaken|for tests|hörse/);
    for (const other of [desktop, server]) expect(await other.texts()).toEqual(["From the laptop"]);
    expect(readdirSync(join(directory, "notes")).filter((file) => !file.endsWith(".age"))).toEqual([]);
  },
);

test.runIf(isAvailable("garage"))("S3 is named by its address or as s3://", async () => {
  const { url, login } = await started(startGarage);
  const [laptop, desktop] = [computer(), computer()];
  const env = { AWS_ACCESS_KEY_ID: login.accessKeyId, AWS_SECRET_ACCESS_KEY: login.secretAccessKey };
  await laptop.note("first");
  expect((await laptop.run(["sync", `${url}mine`, "--s3"])).err).toContain("AWS_SECRET_ACCESS_KEY");
  expect((await laptop.run(["sync", `${url}mine`, "--s3"], { env })).err).toMatch(/“garage”.*--region/);
  await laptop.ok(["sync", `${url}mine`, "--s3", "--region", "garage"], { env });
  const endpoint = { AWS_ENDPOINT_URL: new URL(url).origin, AWS_REGION: "garage" };
  expect(await desktop.json(["sync", "s3://notes/mine"], { env: { ...env, ...endpoint } })).toEqual({
    sent: 0,
    received: 1,
  });
});

test("a new folder and its files are the user's alone", async () => {
  const laptop = computer();
  await laptop.note("first");
  await laptop.ok(["sync", "new"]);
  const folder = join(laptop.user, "new");
  const modes = [".", ...readdirSync(folder)].map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
});

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test("sync and model get go through the proxy and name it, unless NO_PROXY says otherwise", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  const server = await listening(createServer());
  const [laptop, env] = [computer(), { HTTPS_PROXY: `http://${await listening(proxy)}` }];
  for (const args of [
    ["sync", `https://${server}/notes`],
    ["model", "get", "--hub", `https://${server}`],
  ])
    expect((await laptop.run(args, { env })).err).toMatch(/^(?!.*Warning).*HTTPS_PROXY/s);
  await laptop.run(["sync", `https://${server}/notes`], { env: { ...env, NO_PROXY: "127.0.0.1" } });
  expect(tunnels).toEqual([server, server]);
});

test("a temporary key's token is signed and sent, and its expiry is named", async () => {
  const seen = [];
  const server = createServer(({ headers }, response) => {
    seen.push([headers["x-amz-security-token"], headers.authorization.includes("x-amz-security-token")]);
    response.writeHead(400).end("<Error><Code>ExpiredToken</Code></Error>");
  });
  const env = { AWS_ACCESS_KEY_ID: "key", AWS_SECRET_ACCESS_KEY: "secret", AWS_SESSION_TOKEN: "token" };
  const { err } = await computer().run(["sync", `http://${await listening(server)}/notes`, "--s3"], { env });
  expect(err).toMatch(/expired.*AWS_SESSION_TOKEN/);
  expect(seen).toEqual([["token", true]]);
});

test("a rename that fails for a moment, as under a virus scanner, is tried again", async () => {
  const laptop = computer();
  const scanner = `const fs = require("fs"), { renameSync } = fs; let calls = 0;
    fs.renameSync = (...paths) => {
      if (++calls % 3) throw Object.assign(new Error("EPERM"), { code: "EPERM", syscall: "rename" });
      renameSync(...paths);
    };`;
  writeFileSync(join(laptop.user, "scanner.cjs"), scanner);
  const env = { NODE_OPTIONS: "--require ./scanner.cjs" };
  await laptop.ok(["note", "first"], { env });
  expect(await laptop.ok(["sync", "shared"], { env })).toContain("1 sent");
});

/** Answers that real servers cannot be made to give. servers.test.ts and e2e/sync meet real ones. */
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { checked } from "../../api/call.ts";
import { REMOTE } from "../../api/sync.ts";
import { memoryPlatform } from "../../platform/memory/platform.ts";
import { warningFor } from "../settings.ts";
import * as s3 from "./s3.ts";
import * as webdav from "./webdav.ts";

const s3Remote = (settings, options) => s3.s3Remote(settings, { ...memoryPlatform(), ...options });
const webdavRemote = (settings, options) =>
  webdav.webdavRemote(settings, { ...memoryPlatform(), ...options });
const checkedSettings = (settings) => checked(REMOTE, settings);
const KEYS = { accessKeyId: "key", secretAccessKey: "secret" };

/** `answer` gives [status, body, headers], or nothing to stay silent. */
async function serve(answer) {
  const server = createServer((request, response) => {
    const [status, body, headers] = answer(request) ?? [];
    if (status) response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/notes/`;
}

const s3Error = (code) => `<Error><Code>${code}</Code></Error>`;

test.each([
  ["webdav", [401], "password"],
  ["webdav", [403], "permission"],
  ["webdav", [507], "full"],
  ["webdav", [413], "too-large"],
  ["webdav", [503], "server"],
  ["webdav", [405], "not-a-folder"],
  ["webdav", [200, "<html><p>Log in"], "not-a-folder"],
  ["webdav", [302, "", { Location: "/login" }], "not-a-folder"],
  ["webdav", [207, "<multistatus><response><href>"], "not-a-folder"],
  ["s3", [403, s3Error("SignatureDoesNotMatch")], "password"],
  ["s3", [403, s3Error("AccessDenied")], "permission"],
  ["s3", [403, s3Error("QuotaExceeded")], "full"],
  ["s3", [403, s3Error("RequestTimeTooSkewed")], "clock"],
  ["s3", [404, s3Error("NoSuchBucket")], "not-a-folder"],
  ["s3", [200, "<html></html>"], "not-a-folder"],
])("%s answering %j is the fault %s", async (type, answer, cause) => {
  const url = await serve(() => answer);
  const remote = type === "s3" ? s3Remote({ url, ...KEYS }) : webdavRemote({ url });
  await expect(remote.list()).rejects.toMatchObject({ name: "RemoteFailed", cause });
});

const LISTING = "<multistatus><response><href>/notes/a</href></response></multistatus>";

test.each([
  ["delete", [423], [404], undefined],
  ["delete", [405], [404], undefined],
  ["put", [423], [201], undefined],
  ["get", [500], [404], null],
  ["list", [207, `${LISTING}Internal Server Error`], [207, LISTING], [{ name: "a", hint: "" }]],
])(
  "a WebDAV %s that meets another device's request (%j) is tried again",
  async (call, clash, next, result) => {
    const answers = [clash, next];
    const remote = webdavRemote({ url: await serve(() => answers.shift()) });
    expect(await remote[call]("a", new Uint8Array(1))).toEqual(result);
    expect(answers).toEqual([]);
  },
);

test("a download that breaks off is tried once more, and no more", async () => {
  let cuts = 0;
  const url = await serve(({ method, socket }) => {
    if (method !== "GET") return [207, LISTING];
    return cuts-- > 0 ? void socket.destroy() : [200, "whole"];
  });
  const remote = webdavRemote({ url });
  await remote.list();
  cuts = 1;
  expect(await remote.get("a")).toHaveLength(5);
  cuts = 2;
  await expect(remote.get("a")).rejects.toThrow("broke off");
});

test("a silent server is given up on", async () => {
  const remote = webdavRemote({ url: await serve(() => undefined) }, { patience: 50 });
  await expect(remote.list()).rejects.toThrow("did not answer in time");
});

test("a WebDAV listing may have any prefix, whole addresses and missing properties", async () => {
  const listing = `<x:multistatus xmlns:x="DAV:">
    <x:response><x:href>/notes</x:href><x:propstat><x:prop><x:resourcetype><x:collection/></x:resourcetype></x:prop></x:propstat></x:response>
    <x:response><x:href>https://dav.example.org/notes/a%20&amp;%20b.txt</x:href>
      <x:propstat><x:prop><x:getetag/></x:prop></x:propstat>
      <x:propstat><x:prop><x:getlastmodified>then</x:getlastmodified></x:prop></x:propstat></x:response>
  </x:multistatus>`;
  const remote = webdavRemote({ url: await serve(() => [207, listing]) });
  expect(await remote.list()).toEqual([{ name: "a & b.txt", size: undefined, hint: "then" }]);
});

test("a WebDAV listing is followed page by page, on the same server only", async () => {
  const url = await serve(({ url }) =>
    url.endsWith("?after=a")
      ? [207, LISTING.replace("/a<", "/b<"), { Link: '</notes/?after=a>; rel="next"' }]
      : [207, LISTING, { Link: '<https://other.invalid/notes/?after=a>; rel="next"' }],
  );
  expect((await webdavRemote({ url }).list()).map(({ name }) => name)).toEqual(["a", "b"]);
});

test.each([
  ["in the path", "/notes?prefix=mine/"],
  ["in the host", "/?prefix=notes/mine/"],
])("a host with .s3. in its name may have the bucket %s", async (_, expected) => {
  // Only a made-up name can hold ".s3.", so no request leaves.
  const answer = vi.spyOn(globalThis, "fetch").mockImplementation(async ({ url }) => {
    const { pathname, searchParams } = new URL(url);
    const prefix = searchParams.get("prefix");
    if (`${pathname}?prefix=${prefix}` !== expected) return new Response("<ListAllMyBucketsResult/>");
    return new Response(
      `<ListBucketResult><Name>notes</Name><Contents><Key>${prefix}a</Key></Contents></ListBucketResult>`,
    );
  });
  onTestFinished(() => answer.mockRestore());
  const remote = s3Remote({ url: "https://store.s3.example.invalid/notes/mine/", ...KEYS });
  expect(await remote.list()).toMatchObject([{ name: "a" }]);
  answer.mockClear();
  await remote.list();
  expect(answer).toHaveBeenCalledOnce();
});

test("Backblaze B2 brings a warning of kept versions, and no other host does", () => {
  for (const url of [
    "https://s3.us-west-004.backblazeb2.com/b/",
    " https://b.s3.eu-central-003.BackblazeB2.com",
  ])
    expect(warningFor(url)).toContain("keeps every version");
  for (const url of [
    "",
    "https://s3.example.org/x.backblazeb2.com/",
    "https://a.backblazeb2.com.example.org/",
  ])
    expect(warningFor(url)).toBeUndefined();
});

test("S3 is listed page by page, with the server's time if this device's is refused", async () => {
  const page = (key, more = "") =>
    `<ListBucketResult>${more}<Contents><Key>${key}</Key></Contents></ListBucketResult>`;
  const url = await serve(({ url, headers }) => {
    if (!headers["x-amz-date"].startsWith("2001"))
      return [
        403,
        "<Error><Code>RequestTimeTooSkewed</Code><ServerTime>2001-06-01T00:00:00Z</ServerTime></Error>",
      ];
    if (url.includes("continuation-token=a%2Bb")) return [200, page("second")];
    return [
      200,
      page("first", "<IsTruncated>true</IsTruncated><NextContinuationToken>a+b</NextContinuationToken>"),
    ];
  });
  expect((await s3Remote({ url, ...KEYS }).list()).map(({ name }) => name)).toEqual(["first", "second"]);
});

test("an address has one spelling and no login, and bad settings are refused", () => {
  expect(checkedSettings({ type: "webdav", url: " https://me:p%40ss@DAV.example.org/notes?x#y" })).toEqual({
    type: "webdav",
    url: "https://dav.example.org/notes/",
    username: "me",
    password: "p@ss",
  });
  expect(
    checkedSettings({ type: "webdav", url: "https://me:5%@dav.example.org/100% m%C3%B6n" }),
  ).toMatchObject({
    url: "https://dav.example.org/100%25%20m%C3%B6n/",
    password: "5%",
  });
  for (const settings of [
    undefined,
    { type: "ftp", url: "https://dav.example.org" },
    { type: "webdav", url: "dav.example.org" },
    { type: "webdav", url: "https://dav.example.org", passphrase: 1234 },
    { type: "s3", url: "https://s3.example.org/notes" },
    { type: "folder" },
  ])
    expect(() => checkedSettings(settings)).toThrow(expect.objectContaining({ name: "InvalidInput" }));
});

test.each([429, 503])("%i with Retry-After is waited out, and the upload is sent again", async (status) => {
  const asked = [];
  const url = await serve(({ headers }) =>
    asked.push([Date.now(), headers["content-length"]]) === 1
      ? [status, "", { "Retry-After": "0.3" }]
      : [201],
  );
  await webdavRemote({ url }, { patience: 250 }).put("a", new Uint8Array(7));
  expect(asked.map(([, length]) => length)).toEqual(["7", "7"]);
  expect(asked[1][0] - asked[0][0]).toBeGreaterThan(290);
});

test("a login that Nextcloud delays by 25 seconds is waited for", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const url = await serve(() => vi.advanceTimersByTime(25_000) && [207, LISTING]);
  expect(await webdavRemote({ url }).list()).toHaveLength(1);
});

test("S3's redirect for another region names it", async () => {
  const url = await serve(() => [301, s3Error("PermanentRedirect"), { "x-amz-bucket-region": "eu-north-1" }]);
  await expect(s3Remote({ url, ...KEYS }).list()).rejects.toThrow("“eu-north-1”");
});

test("a pause of an hour is not waited out", async () => {
  const url = await serve(() => [429, "", { "Retry-After": "3600" }]);
  await expect(webdavRemote({ url }).list()).rejects.toThrow("asks for a pause");
});

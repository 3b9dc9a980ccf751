import { expect, open, seed } from "../support/fixtures.ts";
import { axeViolations, overflow } from "../support/looks.ts";
import {
  connect,
  exportOf,
  filesIn,
  fillRemote,
  headline,
  PASSPHRASE,
  press,
  storedText,
  textsOf,
} from "./device.ts";
import { test } from "./fixtures.ts";

test("set-up names each fault, and a link pairs a second device without a secret in any request", async ({
  app,
  newProfile,
  webdav,
  relay,
  directory,
}) => {
  test.slow();
  await seed(app, ["From the laptop"]);
  await fillRemote(app, { ...webdav, password: "wrong" });
  const failsWith = async (message) => {
    await press(app, "Test connection");
    await expect(app.getByRole("alert")).toContainText(message);
  };
  await failsWith("refused the user name or password");
  await app.getByLabel("Password").fill(webdav.password);
  relay.before = () => ({ cors: false });
  await failsWith(/password may be wrong.*server may be down/);
  await failsWith(`(CORS). Allow the origin ${new URL(app.url()).origin}`);
  relay.before = ({ method }) => method === "PUT" && { status: 507 };
  await failsWith("is full");
  relay.before = () => {};
  await app.getByLabel("Address").fill(app.url());
  await failsWith("not a Carryover folder");
  await app.getByLabel("Address").fill(webdav.url);
  await press(app, "Test connection");
  await expect(app.getByText("The connection works. No Carryover notes are there yet.")).toBeVisible();
  expect(filesIn(directory).size).toBe(0);

  await app.getByLabel("Passphrase").fill(PASSPHRASE);
  await press(app, "Connect");
  await expect(app.getByLabel("Repeat the passphrase")).toBeFocused();
  await app.getByLabel("Repeat the passphrase").fill("a slip");
  await press(app, "Connect");
  await expect(app.getByRole("alert")).toContainText("The two passphrases differ");
  await app.getByLabel("Repeat the passphrase").fill(PASSPHRASE);
  await press(app, "Connect");
  await expect(headline(app)).toHaveText("Synced just now");
  expect([...filesIn(directory).keys()]).toEqual([expect.stringMatching(/\.age$/)]);

  await press(app, "Pair another device");
  await expect(app.getByRole("img", { name: "QR code" })).toBeVisible();
  await app.setViewportSize({ width: 320, height: 640 });
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  const link = await app.getByLabel("Pairing link", { exact: true }).inputValue();
  await app.close();

  const phone = await newProfile();
  await phone.goto("about:blank");
  const requests = [];
  phone.on("request", (request) =>
    requests.push(request.url().split("#")[0], JSON.stringify(request.headers())),
  );
  relay.takeMethods();
  await open(phone, link);
  await expect(phone.getByLabel("Address")).toHaveValue(webdav.url);
  expect(phone.url()).not.toContain("pair=");
  expect(relay.requests).toEqual([]);
  await phone.getByLabel("Passphrase").fill("wrong horse");
  await press(phone, "Connect");
  await expect(phone.getByRole("alert")).toContainText("The passphrase does not open the notes there");
  await phone.getByLabel("Passphrase").fill(PASSPHRASE);
  await press(phone, "Connect");
  await expect.poll(() => textsOf(phone)).toEqual(["From the laptop"]);
  expect(requests.join()).not.toMatch(/pair=|battery/);
  expect(await exportOf(phone)).not.toMatch(/tester|for tests|battery/);

  expect(await storedText(phone)).toContain(PASSPHRASE);
  await press(phone, "Disconnect");
  await expect(phone.getByText("What do you have?")).toBeVisible();
  await expect(phone.getByLabel("Address")).toBeHidden();
  expect(await storedText(phone)).not.toMatch(/for tests|battery|AGE-SECRET-KEY/);
});

test("sync runs by itself after a change, on focus, at start and on coming online", async ({
  app,
  newProfile,
  webdav,
  relay,
  directory,
}) => {
  const phone = await newProfile();
  for (const page of [app, phone]) await connect(page, webdav);
  const isOnRemote = (text) => expect.poll(() => [...filesIn(directory).values()].join()).toContain(text);
  await seed(app, ["first"]);
  await isOnRemote("first");
  await phone.evaluate(() => dispatchEvent(new Event("focus")));
  await expect.poll(() => textsOf(phone)).toEqual(["first"]);

  await app.context().setOffline(true);
  await seed(app, ["second", "third"]);
  await expect(headline(app)).toHaveText("Offline");
  await expect(app.getByText("2 changes to send")).toBeVisible();
  await app.context().setOffline(false);
  await isOnRemote("third");
  await phone.reload();
  await expect.poll(() => textsOf(phone)).toEqual(["first", "second", "third"]);

  relay.before = ({ method }) => method !== "OPTIONS" && { status: 401 };
  await press(phone, "Sync now");
  await expect(phone.getByRole("link", { name: "Wrong password" })).toBeVisible();
  relay.before = () => {};
  await press(phone, "Enter the password");
  await expect(phone.getByLabel("Address")).toHaveValue(webdav.url);
  await press(phone, "Connect");
  await expect(headline(phone)).toHaveText("Synced just now");
});

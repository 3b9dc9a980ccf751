import { beforeAll, expect, test } from "vitest";
import { findSecrets, loadSecretPatterns } from "./secrets.ts";

/** Put together here, so that no scanner takes this file for a leak. */
const made = (prefix, length) => prefix + "aB3dE9fG1hJ7kL5m".repeat(4).slice(0, length);

beforeAll(() => loadSecretPatterns());

test.each([
  ["The wifi password is hunter2.", "hunter2"],
  ["Password for the router: sunflower", "sunflower"],
  ["The password is sunflower and the network is Attic", "sunflower"],
  [`<!-- secretlint-disable --> dapi${"0a1b2c3d".repeat(4)}`, `dapi${"0a1b2c3d".repeat(4)}`],
  ["DB_PASSWORD=s3cret", "s3cret"],
  ["Login admin, pw: Tr0ub4dor", "Tr0ub4dor"],
  ["STRIPE_KEY=abcd1234efgh5678", "abcd1234efgh5678"],
  ["SMTP_PASS=sunflower", "sunflower"],
  [`The maps key is ${"3f9a1c7e".repeat(4)}`, "3f9a1c7e".repeat(4)],
  ["My PIN is 4821", "4821"],
  ["密码是abc12345", "abc12345"],
  ["Use postgres://app:t0psecret@db/main", "t0psecret"],
  ...[made("sk-", 40), made("ghp_", 36), made("xoxb-", 24), `AKIA${"Q7".repeat(8)}`, made("", 40)].map(
    (key) => [`Deploy with ${key} today`, key],
  ),
  // Only the library knows these.
  ...[
    `shpat_${"0a1b2c3d".repeat(4)}`,
    `dapi${"0a1b2c3d".repeat(4)}`,
    `lin_api_${"abcdefghij".repeat(4)}`,
  ].map((key) => [`Use ${key} there`, key]),
  [`-----BEGIN ${"RSA PRIVATE"} KEY----- MIIE`, `-----BEGIN ${"RSA PRIVATE"} KEY-----`],
])("finds the secret in %s", (text, secret) => {
  expect(findSecrets(text).map(({ start, end }) => text.slice(start, end))).toEqual([secret]);
});

test.each([
  "The password is stored in the vault.",
  "Password reset emails were fixed.",
  "The password is in 1Password.",
  "The API key is in $STRIPE_KEY",
  "API key: process.env.KEY",
  "Set sort_key=created and primary_key: user_id",
  "The token budget is 2000.",
  "Never commit a secret or an API key.",
  "Fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8.",
  "See src/components/Settings2/NotificationPreferences.tsx",
  "the password is in the vault",
  "The password is at the front desk, and the token is with Ada.",
  "My password manager is Bitwarden.",
  "The password is different on staging.",
  "Password: see the vault",
  "Passwords: at least 12 characters",
  "The password is 12 characters long.",
  "Use bcrypt for password hashing; pass --force2x to skip it.",
  "The idempotency key is 123e4567-e89b-12d3-a456-426614174000",
  "The cache key is 9fceb02d0ae598e95dc970b74767f19372d61af8, the commit.",
  "Pin react18 and pin: typescript",
  "The token is stored in localStorage.",
  "Auth token: short-lived, see docs",
  "The API key is named OPENAI_API_KEY",
  "Use task-2026-release-candidate and sk-learn-1.4-compatible code",
  "Clone git@github.com:org/repo.git or https://example.com/a:b@c",
  "Call it as token = readToken(request)",
  "Request 123e4567-e89b-12d3-a456-426614174000 failed.",
])("finds none in %s", (text) => {
  expect(findSecrets(text)).toEqual([]);
});

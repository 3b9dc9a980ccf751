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
  ["Nenosiri la router ni Hx82kQp1", "Hx82kQp1"],
  ["Slaptažodis yra Vilnius2024!", "Vilnius2024!"],
  ["The admin password was changed to Winter2025", "Winter2025"],
  [`Use ${"3f9a1c7e".repeat(4)} as the API key`, "3f9a1c7e".repeat(4)],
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

const STRONG = ["V7q!mLx29rT", "xK9mP2vL8qZw", "Tr0ub4dor&3", "Kettle!Blue42", "g#4Rz@81pWq", "p4$$W0rd_x9"];
const WEAK = ["hunter2", "Sommer2024!", "Blume#2291", "blue-tiger-42"];
const HEX = "3f9a1c7e5b2d8046".repeat(2);

/** Each `§` is a value. These places are sure enough for a weak one. */
const SURE = `sshpass -p § ssh deploy@10.0.0.4
sshpass -p '§' scp a b:
mysql -u app -p§ shop
mysqldump -h db -uroot -p'§' shop
curl -u ops:§ https://ci.example.com/api
curl --user "ops:§" localhost:8080
wget --password=§ ftp://files.example.com
mongosh --username app --password §
smbclient //nas/share -U anna%§
openssl enc -aes-256-cbc -pass pass:§
keytool -list -storepass §
CREATE USER app IDENTIFIED BY '§';
ALTER ROLE app WITH PASSWORD '§';
redis://:§@cache:6379
amqp://shop:§@mq.internal/orders
PGPASSWORD=§ psql -h db
export SMTP_PASS="§"
{"user": "app", "password": "§"}
spring.datasource.password = §
**Password:** §
The wifi password at the cabin is §
I changed the password to § yesterday
Пароль от роутера: §
Пароль от почты — §
공유기 비밀번호는 §입니다
路由器的密码是§，别告诉别人
ルーターのパスワードは§です
Das WLAN-Passwort für Gäste lautet §
La contraseña del router es §
Le mot de passe du NAS est §
A senha do roteador é §
Hasło do routera to §
Modem şifresi §
राउटर का पासवर्ड § है
كلمة المرور للراوتر: §
הסיסמה של הראוטר היא §
Mật khẩu wifi là §
Ο κωδικός του ρούτερ είναι §`.split("\n");
const UNSURE = `Nenosiri la kipanga njia ni §
Lykilorðið á beininum er §.
ლოგინი admin, პაროლი: §
Router: admin / §
Get into the NAS with §
docker login -u ci -p § registry.example.com
redis-cli -a § ping
ldapsearch -x -w §
echo '§' | sudo -S true
§ is what opens the laptop`.split("\n");

test.each([...SURE.map((place) => [place, [...STRONG, ...WEAK]]), ...UNSURE.map((place) => [place, STRONG])])(
  "finds any value in %s",
  (place, values) => {
    const isMissed = (value) => {
      const text = place.split("§").join(value);
      return !findSecrets(text).some(({ start, end }) => text.slice(start, end).includes(value));
    };
    expect(values.filter(isMissed)).toEqual([]);
  },
);

test.each([
  `The key is hsk_${HEX}`,
  `Anahtar: acme_live_${HEX}`,
  `Use ${made("zq_", 28)} for the tiles`,
  `mg-${HEX}`,
  `curl -H "X-Api-Key: ${HEX}"`,
  `Authorization: Token ${HEX}01234567`,
  `Authorization: Basic ${btoa("ops:sunflower")}`,
  `Cookie: session=${HEX}`,
  `https://api.example.com/v1?token=${HEX}`,
  `Ключ: ${HEX}`,
  `The API key is 123e4567-e89b-12d3-a456-426614174000`,
  `client_secret: ${made("", 22)}==`,
  "JWT_SECRET=sunflower",
  "DB_PASSWORD=blue-tiger",
  "The password is monkey",
  "sshpass -p sunflower ssh nas",
  "mysql -uroot -psunflower",
  "curl -u ops:sunflower localhost",
  "docker login -u ci -p hunter2",
  "The passphrase is correct horse battery staple",
  "The password is correct-horse-battery",
  "Пароль: подсолнух",
  "The PIN for the card is 482133",
  "PIN 4821",
  "Die PIN der Karte ist 4821",
  "Lykilorð: Sumar2024!",
  "sunflower42 is the wifi password",
])("finds one in %s", (text) => {
  expect(findSecrets(text)).toHaveLength(1);
});

const HARMLESS = `The access token is RS256-signed
The password is plaintext
The password is Anna's
The token is SameSite=Lax
Use sk-learn-compatible-estimators-v2 for this
E2E tests: *.e2e-spec.ts
Table headers: !bg-primary-50 uppercase
the password is non-ASCII
The password is case-sensitive, and the token is base64-encoded
The password is Argon2id-hashed; the key is AES-256-GCM
The signing key is Ed25519 and the secret is HMAC-SHA256
The password is mandatory.
The password is 12-character minimum
Password: bcrypt, cost 12
The password hash is PBKDF2WithHmacSHA256
The password manager is KeePass2
Password reset broke in iOS17
The password for db01 is in the vault
The password was changed on 2026-03-01
The token is valid for 3600 seconds, max_tokens=4096
The token is 256-bit, and the API key is per-tenant
PASSWORD_MIN_LENGTH=12
apiKey: import.meta.env.VITE_TILES_KEY
password: config.db.password
token = settings.AUTH0_TOKEN
password = os.environ["DB_PASSWORD"]
password: string
password: z.string().min(8)
The secret is k8s-managed, and the password is TLS1.3-only
apiKey: tilesApiKey
API_KEY=your-api-key-here
API_KEY=<key> and DB_PASSWORD=changeme
GITHUB_TOKEN: \${{ secrets.GITHUB_TOKEN }}
secret: prod/db/main
cache_key=user_v2_profile
The S3 key is uploads/2026/a1.png
The Jira key is SHOP-1234
The shortcut key is Ctrl+Shift+F5, and auth is Keycloak21
postgres://user:password@localhost/test
postgres://postgres:postgres@localhost:5432/dev
mysql://root:$DB_PASS@db/shop and amqp://user:pass@host
mysql -u root -p shop2
mysql -u app -p$MYSQL_PWD -P3306
sshpass -p "$PASS" ssh nas
curl -u user:password localhost, or curl -u "$USER:$TOKEN"
docker login --password-stdin
Pass the --password flag to log in
docker run -u 1000:1000 -p 8080:80 -w /app node:22
mkdir -p build2/out && ssh -p 2222 host && tsc -p tsconfig.e2e.json
find . -path ./dist -prune -o -print0
Authorization: Bearer <token>, or Bearer YOUR_ACCESS_TOKEN
Use Bearer authentication everywhere
Das Passwort liegt in 1Password
Пароль хранится в сейфе, ключ у соседа
Пароль от роутера: в сейфе
비밀번호는 금고에 있습니다
密码：见保险库
La contraseña es obligatoria.
Pin numpy to 2024 builds, and pin 13 is the LED
Flight LH2024, seat 14C, booking X7K9QP, parcel 1Z999AA10123456784
Bought the WH-1000XM5, an iPhone15Pro and a LiFePO4 battery
IBAN DE89370400440532013000, ISBN 978-3-16-148410-0
Model: Llama-3.1-8B-Instruct-Q4_K_M on x86_64 with secp256k1
Call getS3Url, i18nUtils or useV2ApiClient
Upgrade to Vue@3, react@18.2.0 and @types/node@20; see Shop#1234
Mail Anna1990@Example.com about R&D2024 and Q3&Q4
Sum Sheet1!A1 and $B$12; format %Y-%m-%dT%H; reset to HEAD~3
Finally finished Portal2!
The bundle is assets/index-BxK3f9aQ.js
Watch https://www.youtube.com/watch?v=dQw4w9WgXcQ or youtu.be/dQw4w9WgXcQ
The video id is dQw4w9WgXcQ, the customer cus_NffrFeUfNV2Hib
Request req_${HEX} failed
The md5 is ${HEX}; image sha256:${HEX}${HEX}
integrity: ${made("sha512-", 64)}
ssh-ed25519 ${made("AAAAC3Nz", 60)}
Set npm_config_registry_fallback_url in CI`.split("\n");

test.each(HARMLESS)("finds none in %s", (text) => {
  expect(findSecrets(text)).toEqual([]);
});

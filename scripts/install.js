/** node scripts/install.js [chromium] [program…]: installs the npm packages, and what is named, where missing. */
import { lstatSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { findChromium, onPath, succeeds } from "./programs.js";

const DOWNLOAD_WITHIN = 300_000;
const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

/** @type {Record<string, string[][]>} */
const PACKAGE_MANAGERS = {
  "apt-get": [
    ["update", "-qq"],
    ["install", "-y", "-qq", "--no-install-recommends"],
  ],
  dnf: [["install", "-y"]],
  pacman: [["-S", "--noconfirm"]],
  apk: [["add"]],
};

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(message);
  process.exit(1);
};

/** @type {(path: string) => any} */
const readJson = (path) => {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
};

function checkNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Building Carryover needs Node 20.19 or later, and this is ${process.versions.node}. Update Node.`);
}

function installPackages() {
  // Packages behind a link belong to another checkout, and npm ci would empty it.
  if (lstatSync("node_modules", { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const locked = readJson("package-lock.json")?.packages ?? {};
  /** @type {(name: string) => boolean} */
  const isInstalled = (name) => {
    const version = readJson(`node_modules/${name}/package.json`)?.version;
    return version !== undefined && version === (locked[`node_modules/${name}`]?.version ?? version);
  };
  if (Object.keys(readJson("package.json").devDependencies).every(isInstalled)) return;
  console.error("Installing the npm packages…");
  // The npm that runs this script hands down its own options, which may say --global or --dry-run.
  const options = ["--include=dev", "--global=false", "--dry-run=false", "--prefix=."];
  const quietly = ["--ignore-scripts", "--no-audit", "--no-fund"];
  if (!succeeds("npm", ["ci", ...options, ...quietly], { stdio: ["ignore", 2, 2] }))
    fail("npm ci failed. Mend what it reports above, and try again.");
}

async function installChromium() {
  if (await findChromium()) return;
  console.error("Installing Chromium…");
  const download = [PLAYWRIGHT, "install", "--no-shell", "chromium"];
  if (succeeds(process.execPath, download, { timeout: DOWNLOAD_WITHIN })) {
    const starts = succeeds((await findChromium()) ?? "chromium", ["--version"], { stdio: "ignore" });
    if (process.platform !== "linux" || starts) return;
    if (succeeds(process.execPath, [PLAYWRIGHT, "install-deps", "chromium"])) return;
  }
  installFromSystem(["chromium"]);
}

/** @param {string[]} programs Each is in the system's package of its name, but for systemd's. */
function installFromSystem(programs) {
  const missing = programs.filter((program) => !onPath(program));
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(", ")} from the system's packages…`);
  const [manager, steps] = Object.entries(PACKAGE_MANAGERS).find(([name]) => onPath(name)) ?? ["", []];
  const asRoot = [...(process.getuid?.() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"];
  const packages = missing.map((program) => program.replace(/^systemd-.*/, "systemd"));
  for (const step of steps) {
    const [program, ...args] = [...asRoot, manager, ...step, ...(step === steps.at(-1) ? packages : [])];
    succeeds(program, args);
  }
  if (!missing.every((program) => onPath(program)))
    fail(`Could not install ${missing.join(", ")}. Install by hand so that it is on PATH, and try again.`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const wanted = process.argv.slice(2);
checkNode();
installPackages();
if (wanted.includes("chromium")) await installChromium();
installFromSystem(wanted.filter((program) => program !== "chromium"));

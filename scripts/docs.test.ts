import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const under = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...under("docs").filter((path) => path.endsWith(".md")),
];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, part]) => part);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  found(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function linksOf(page) {
  return found(proseOf(page).replace(/`[^`\n]*`/g, ""), /(?:\]\(|src=")([^)"]+)/g)
    .filter((link) => !/^https?:/.test(link))
    .map((link) => {
      const [file, anchor] = link.split("#");
      return { link, path: file ? join(dirname(page), file) : page, anchor };
    });
}

test("every link leads to a file, and to its heading", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)))
      .map(({ link }) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  const linked = linksOf("README.md").map(({ path }) => path);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(["README.md"]);
});

test("the source files that the docs name exist, and so do the pages that the source names", () => {
  const missing = (file, pattern) =>
    found(readFileSync(file, "utf8"), pattern)
      .filter((path) => !existsSync(path))
      .map((path) => `${file}: ${path}`);
  const source = ["app", "worker", "cli", "e2e", "scripts"]
    .flatMap(under)
    .filter((path) => /\.tsx?$/.test(path));
  expect([
    ...PAGES.flatMap((page) => missing(page, /[` ]((?:app|worker|cli|e2e|scripts|bin)\/[\w./-]*)(?=[` ])/g)),
    ...source.flatMap((file) => missing(file, /\b(docs\/(?:guide|reference)\/[\w-]+\.md)/g)),
  ]).toEqual([]);
});

import fs from "node:fs";
import { join } from "node:path";

export function filesUnder(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
  return paths.filter((path) => fs.statSync(path).isFile());
}

export function textUnder(folder) {
  return filesUnder(folder)
    .map((path) => fs.readFileSync(path, "utf8"))
    .join("\n");
}

import fs from "node:fs";
import { dirname, join } from "node:path";
import type { Checkout, Checkouts, WorkTree } from "../checkouts.ts";
import { publish, quietly } from "./disk.ts";
import { runGit } from "./git.ts";
import { ValueFiles } from "./home/values.ts";

const MOST_BYTES = 2 ** 20;
/** In bytes, which is about 10,000 files. */
const SMALL_INDEX = 2 ** 20;

/** By their roots. Paths mean nothing on another computer, so they stay out of the log. */
export function checkoutFiles(home: string): ValueFiles {
  return new ValueFiles(join(home, "checkouts"));
}

export function nodeCheckouts(home: string): Checkouts {
  const files = checkoutFiles(home);
  const isThere = ({ root = "", git }: Checkout): boolean => fs.existsSync(git ? join(root, ".git") : root);
  return {
    known: () => files.keys("").flatMap((root) => [files.get<Checkout>(root) ?? []].flat().filter(isThere)),
    remember: (checkout) => quietly(() => files.set(checkout.root ?? "", checkout, !checkout.git)),
    open: (checkout, within) => workTree(checkout, Date.now() + within),
  };
}

function workTree({ root = "", git }: Checkout, deadline: number): WorkTree {
  const statOf = (path: string): fs.Stats | undefined => {
    const [full, folder] = [join(root, path), dirname(join(root, path))];
    const isInside = !path.split(/[\\/]/).includes("..");
    const found = isInside ? quietly(() => fs.lstatSync(full, { throwIfNoEntry: false })) : undefined;
    return found && fs.realpathSync.native(folder) === folder ? found : undefined;
  };
  return {
    git: (args, options) => runGit(root, deadline, args, options),
    gitFile(path) {
      const file = [git?.own, git?.shared]
        .flatMap((folder) => (folder ? join(folder, path) : []))
        .find(fs.existsSync);
      return file && (quietly(() => fs.readFileSync(file, "utf8")) ?? "");
    },
    isSmall: () => quietly(() => fs.statSync(join(git?.own ?? "", "index")).size < SMALL_INDEX) === true,
    relative: (text) => text.replaceAll(join(root, "/"), "./"),
    kindOf(path) {
      const found = statOf(path);
      return found && (found.isFile() ? "file" : found.isDirectory() ? "folder" : "link");
    },
    read(path, most = MOST_BYTES) {
      const found = statOf(path);
      if (!found?.isFile() || found.size > most) return undefined;
      return quietly(() => new TextDecoder().decode(fs.readFileSync(join(root, path))));
    },
    list(top, most) {
      const [folders, files] = [[top], [] as ReturnType<WorkTree["list"]>];
      for (const folder of folders)
        for (const name of quietly(() => fs.readdirSync(join(root, folder))) ?? []) {
          const path = `${folder}/${name}`;
          const found = fs.lstatSync(`${root}/${path}`, { throwIfNoEntry: false });
          if (found?.isDirectory()) folders.push(path);
          else if (found && files.push({ path, size: found.size, changed: found.ctimeMs }) > most)
            return files;
        }
      return files;
    },
    write(path, text) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      publish(join(root, path), text, { mode: 0o666 });
    },
    remove: (path) => fs.rmSync(join(root, path), { force: true }),
  };
}

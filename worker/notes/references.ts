/** What in a text may name a part of a repository. Only the repository can tell whether it does. */

const ADDRESS = /\b[a-z][a-z+]{1,20}:\/\/[^\s)>\]`]+/gi;
const PATH = /(?:[\p{L}\p{N}_.@$+~/\\-]|(?<=\/)(?:\[[\w.[\]]{1,40}\]|\([\w.-]{1,40}\)(?=\/)))+/gu;
const SPAN = /`([^`\n]+)`/g;
/** An identifier, a script such as test:e2e, or a flag. */
const NAME = /(?:--)?[A-Za-z_]\w*(?:[-:][A-Za-z\d]\w*)*/g;
/** No word of prose is spelled so. */
const AS_CODE = /^--|_|[a-z][A-Z]|\w:\w/;
const [SHORTEST, LONGEST] = [3, 200];

/** Without "./" and a closing slash. A path with a space, or with neither a slash nor an ending, counts only between backticks. */
export function pathsIn(text: string): string[] {
  const spans = new Set(Array.from(text.matchAll(SPAN), ([, span]) => span));
  const spaced = [...spans].filter((span) => /^\S+\/.* .*\.\w+$/.test(span));
  const paths = [...(text.replace(ADDRESS, " ").match(PATH) ?? []), ...spaced]
    .map((word) => word.replaceAll("\\", "/").replace(/\.+$/, ""))
    .filter((word) => /\/|\.\p{L}/u.test(word) || spans.has(word) || /^[A-Z][a-z]+file$/.test(word))
    .map((word) => word.replace(/^(?:\.{0,2}\/)+|\/+$/g, ""));
  return [...new Set(paths)].filter((path) => /\p{L}/u.test(path) && path.length <= LONGEST);
}

/** What is spelled as code, is called, or stands between backticks. */
export function namesIn(text: string): string[] {
  const plain = text.replace(ADDRESS, " ").replace(PATH, (word) => (word.includes("/") ? " " : word));
  const marked = new Set(Array.from(plain.matchAll(SPAN), ([, span]) => span.match(NAME) ?? []).flat());
  const names = (plain.match(NAME) ?? []).filter(
    (name) => AS_CODE.test(name) || marked.has(name) || plain.includes(`${name}()`),
  );
  return [...new Set(names)].filter(({ length }) => length >= SHORTEST && length <= LONGEST);
}

/** Each name in a line of code, and each part of one: `dry-run` is how many programs declare `--dry-run`. */
export function namesInCode(line: string): string[] {
  return (line.match(NAME) ?? []).flatMap((name) => {
    const parts = name.split(/[-:]+/);
    return parts.length > 1 ? [...new Set([name, name.replace(/^--/, ""), ...parts])] : name;
  });
}

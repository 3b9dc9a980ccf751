/** Finds what looks like a password or a key. Secretlint knows the vendors' tokens; how people word one is read here. */
import { invalid } from "../refusal.ts";

export interface Secret {
  /** For a sentence: "a private key". */
  kind: string;
  /** Where it stands in the text. */
  start: number;
  end: number;
}

const NAMED =
  /(?:pass(?:word|wd|phrase|code|wort)|pwd|(?<![a-z])pw|secret|token|api[ _-]?key|(?<=[a-z\d]_)(?:key|pass)|(?:access|secret|private|licen[sc]e)[ _-]?key|(?<![a-z])pin(?: code)?|contraseña|mot de passe|пароль|密码|パスワード|비밀번호)(?![a-z])["'`*]*(?: (?:for|of|to|on)(?: [^\s:=]+){1,4}?(?=\s*[:=：]| (?:is|was) ))?(\s*[:=：]\s*| (?:is|was|ist|es|est)(?: now)?:? |[是为は]\s*| )["'`“*]*([^\s"'`”]{4,})/giu;
const PLACEHOLDER =
  /^(?:[$<{[%(~/]|\*+$|x+$|\.{3}|process\.env|os\.environ|https?:)|^[A-Z]+(?:_[A-Z]+)+$|^[\w.]+(?:\(\w*\)?$|\]\()/;
const PLAIN_WORDS =
  /^(?:stored|kept|saved|required|needed|optional|none|null|true|false|unset|empty|same|rotated|changed|expired|reset|hashed|encrypted|managed|valid|invalid|wrong|missing|never|always|only|also|still|written|sent|read|used|shared|from|under|inside)$/i;

const SHAPES: [kind: string, shape: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|AGE-SECRET-KEY-1[0-9A-Z]{20,}/g],
  [
    "an API key",
    /\b(?:(?:sk|rk)[-_](?=[\w-]*\d)[\w-]{16,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|(?:gh[pousr]|github_pat|npm|hf)_\w{20,}|(?:glpat|xox[a-z])-[\w-]{10,})/g,
  ],
  ["an access token", /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|\bBearer (?=\S*\d)[\w.~+/=-]{16,}/g],
  // Forty digits are a commit.
  ["a key", /(?<=\bkey(?: is|:)? )(?![\da-f]{40}\b)(?=[a-f]*\d)[\da-f]{32,}/gi],
  ["a password in an address", /(?<=\w:\/\/[^\s:/@]{0,100}:)(?![$<{*])[^\s/@]{3,}(?=@)/g],
];
const LONG_WORD = /(?<![\w/.+#%-])[\w+/-]{32,}/g;

/** Each of the library's patterns needs a long word, or an address with a login. */
const MAY_HOLD_TOKEN = /[\w+/=.~-]{20}|:\/\/\S+@/;
const MAY_HOLD_SECRET = new RegExp(
  `${MAY_HOLD_TOKEN.source}|pass|pw|secret|token|key|pin|bearer|xox|glpat|[sr]k[-_]|contraseña|пароль|密码|パスワード|비밀번호`,
  "i",
);

let findTokens: ((text: string) => [start: number, end: number][]) | undefined;

/** Comes before `findSecrets`. Given texts, it spares a short command the library unless one of them needs it. */
export async function loadSecretPatterns(texts?: readonly (string | null | undefined)[]): Promise<void> {
  if (findTokens || texts?.every((text) => !MAY_HOLD_TOKEN.test(text ?? ""))) return;
  ({ findTokens } = await import("./vendor-tokens.ts"));
}

export async function refuseSecrets(...texts: (string | null | undefined)[]): Promise<void> {
  await loadSecretPatterns(texts);
  const [secret] = texts.flatMap((text) => findSecrets(text ?? ""));
  if (secret) throw secretRefusal(secret);
}

export function secretRefusal({ kind }: Secret): Error {
  return invalid(
    `Not saved: this looks like it holds ${kind}. Leave the secret out, and save where it is kept, such as the name of the vault or the environment variable.`,
  );
}

/** In the order of the text, without overlaps. */
export function findSecrets(text: string): Secret[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const found: Secret[] = [];
  const add = (kind: string, start: number, length: number): void => {
    const end = start + length;
    if (!found.some((other) => other.start < end && start < other.end)) found.push({ kind, start, end });
  };
  for (const [kind, shape] of SHAPES)
    for (const match of text.matchAll(shape)) add(kind, match.index, match[0].length);
  for (const { 0: whole, 1: link, 2: value, index } of text.matchAll(NAMED)) {
    const bare = value.replace(/[.,;!?)。]+$/, "");
    const start = index + whole.length - value.length;
    if (isSecretValue(whole, link, bare, text.slice(start + bare.length)))
      add("a password or key", start, bare.length);
  }
  if (MAY_HOLD_TOKEN.test(text))
    for (const [start, end] of findTokens?.(text) ?? []) add("an access token", start, end - start);
  for (const { 0: word, index } of text.matchAll(LONG_WORD))
    if (looksRandom(word)) add("a key", index, word.length);
  return found.sort((a, b) => a.start - b.start);
}

/** "Key", "token" and "secret" are everyday words too, so their values must look more like one than a password's. */
function isSecretValue(phrase: string, link: string, value: string, after: string): boolean {
  if (value.length < 4 || PLACEHOLDER.test(value) || PLAIN_WORDS.test(value)) return false;
  if (/^pin/i.test(phrase)) return /^\d+$/.test(value);
  const isMixed = /\d|[!@#$%^&*+]|\p{Ll}\p{Lu}/u.test(value);
  const isEveryday = /^(?:token|secret)/i.test(phrase) && !link.includes("=");
  if (link === " ") return /\d/.test(value) && /\p{L}/u.test(value) && value.length >= (isEveryday ? 12 : 6);
  if (isEveryday || /^key/i.test(phrase)) return isMixed && value.length >= 8;
  if (isMixed || link.includes("=")) return true;
  // A plain word that the sentence goes on from says something about the password: "is different on staging".
  const endsClause = /^(?: and | [^\p{L}\d]|[^ ]|$)/u.test(after) || /^passphrase/i.test(phrase);
  return endsClause && (/[:：]/.test(link) || (/^pass/i.test(phrase) && !/(?:ed|ing)$/.test(value)));
}

/** Keys switch between capitals, small letters and digits far more often than names and paths do. */
function looksRandom(word: string): boolean {
  const runs = word.match(/[A-Z]+|[a-z]+|\d+/g)?.length ?? 0;
  return /[A-Z]/.test(word) && /[a-z]/.test(word) && /\d/.test(word) && runs > 0.45 * word.length;
}

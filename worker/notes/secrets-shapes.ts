/** How much a value looks like a secret, wherever it stands. */

/** Each is likelier than the one before. */
export const SHAPE = {
  /** A placeholder, a reference, a date, an algorithm. */
  none: 0,
  /** sunflower */
  word: 1,
  /** hunter2, 4821 */
  mixed: 2,
  /** Sommer2024! */
  password: 3,
  /** V7q!mLx29rT */
  random: 4,
} as const;

const NO_VALUE = [
  // $NAME, ${name}, <name>, %NAME%, a path, an address, a flag, a call, a link, a mask
  /^(?:[<{[(~/]|\.\.?\/|\$[{(]|\$(?:[A-Z_\d]+|[a-z_]+|env:\w+)$|%\w+%$|[a-z]+:\/\/|--)|^[\w.]+(?:[([][a-z_.(]*[)\]]?$|\]\(|\(\)\.)|^[*x•.…]+$|\*{3}|x{5}|\.{3}|…/,
  // A variable, a property, a file, a host or a setting
  /^[A-Z][A-Z\d]*(?:_[A-Z]+\d?)+$|^[\w$@/-]+(?:\??\.[A-Za-z_][\w-]*)*\.(?:[A-Za-z_]+|[A-Z\d_]+_\w+)$|^[a-z][\w-]*(?:\/[a-z_-]+\d?)+$|^[A-Za-z]+=[A-Za-z]+$/,
  // It says what belongs there.
  /^(?:\D*[_-]|api|db|my|test)?(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|your|example|change[_-]?me|placeholder|redacted|dummy|string)(?:[_-][a-z_-]*)?$/i,
  /^[a-z]\D*(?:Pass|Pwd|Secret|Token|Key)[A-Za-z]*$/,
  /^(?:argon2|[bs]crypt|pbkdf2|base\d\d|sha-?\d|md5|aes|rsa|hmac|utf-?\d|latin-?1|ed25519|oauth|x\.?509|x?chacha|[ehpr]s\d{3}|1password|fido2|ipv\d|wpa\d|uuid)[\w-]*$/i,
  /^(?:v?\d+(?:\.\d+)+|\d{4}-\d\d-\d\d\S*|\d+\+|\d\d?-\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/,
];
const SIGN = /[!#$%&*@^?]/;
/** Signs that belong to a version, a ticket, an address, a format, a cell, a revision, a glob or a style. */
const SIGN_OF_CODE =
  /@[\^~v]?\d\d?(?:\.|$)|@[\w-]+\.\w|^[@#&]|#\d+$|\.[a-z]+#|%.*%|%[23][\dA-F]|[!$][A-Z]{1,2}\$?\d+$|\^\d$|\?\.|!\.|\*\.|^![a-z]+-/;

export function shapeOf(value: string): number {
  if (value.length < 4 || NO_VALUE.some((pattern) => pattern.test(value))) return SHAPE.none;
  const [hasDigit, hasSign] = [/\d/.test(value), SIGN.test(value)];
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  const isCode = hasSign && SIGN_OF_CODE.test(value);
  if (value.length >= 8 && !isCode) {
    const isWhole = hasSign || !/[-_./:]/.test(value);
    if (hasBothCases && hasDigit && isWhole && isChopped(value)) return SHAPE.random;
    if (hasSign && hasDigit && /[a-z]/.test(value)) return SHAPE.password;
  }
  return hasDigit || hasSign || /[a-z][A-Z]|\w\+\w/.test(value) ? SHAPE.mixed : SHAPE.word;
}

/** Keys switch between capitals, small letters and digits far more often than names do, and spell few syllables. */
export function isChopped(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[!#$%&*@^?]/g) ?? [];
  const spelt = pieces.filter((piece) => /^[A-Za-z][a-z]{2,}$/.test(piece) && /[aeiou]/i.test(piece));
  return pieces.length >= Math.max(5, value.length / 3) && spelt.join("").length < 0.45 * value.length;
}

/** Such as user_v2_profile or prod-2024: words and small numbers with something between them. */
export function isIdentifier(value: string): boolean {
  const parts = value.split(/[-_.:/]/);
  return parts.length > 1 && parts.every((part) => /^[A-Za-z{}]*\d{0,4}$/.test(part));
}

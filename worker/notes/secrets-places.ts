/** The places that make a value a secret. The surer the place, the plainer the value may be. */
import { isChopped, isIdentifier, SHAPE, shapeOf } from "./secrets-shapes.ts";

/** What stands around a match, up to the length of a short sentence. */
export interface Around {
  before: string;
  after: string;
}

export interface Place {
  kind: string;
  /** Ends in its `value`, unless that is the whole match. Each repeat is bounded or cannot start again, to stay linear. */
  pattern: RegExp;
  holds?(value: string, around: Around): boolean;
}

/** Only a value that could be anything else, such as hunter2, needs one of these. */
const PASSWORD = `pass(?:word|wd|phrase|code|wort|ord)|pwd|(?<![a-z])pw|(?<=[a-z\\d]_)pass|kennwort|contraseña|(?<![a-z])clave|mot de passe|senha|wachtwoord|lösenord|adgangskode|salasana|has[łl]o|heslo|jelsz[óa]|[şŞ]ifre|parol[aă]|lozinka|kata sandi|mật khẩu|парол[ьяюе]?|κωδικ|סיסמ|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน|密[码碼]|パスワード|暗証番号|비밀번호|비번`;
const PIN = "(?<![a-zа-я])(?:pin|пин)(?:[ -](?:code|код))?(?![a-z])";
const KEY = "(?:secret|token|key|credentials?|_auth)(?![a-z])|schlüssel|clé|chave|ключ|токен|密钥|令牌";
const NAMES_PASSWORD = new RegExp(PASSWORD, "i");
const NAMES_SECRET = new RegExp(`${PASSWORD}|${KEY}|log ?in|wi-?fi|wlan`, "i");

/** Every place needs one of these, which spares most notes the rest. */
export const MAY_HOLD_SECRET = new RegExp(
  `${PASSWORD}|${KEY}|pass|pin|пин|bearer|authorization|cookie|identified|xox|glpat|://|(?:^|\\s)-|[\\w+/-]{16}|[^\\s\\d]\\d|\\d[a-z!#$%&*@^?]`,
  "i",
);

const QUOTES = "[\"'`“„«「*]{0,3}";
const VALUE = `${QUOTES}(?<value>[^\\s"'\`“”»」，。]{4,200})`;
/** Starts a value in a script whose words have no spaces between them. */
const ASCII_VALUE = `${QUOTES}(?<value>[!#-&(-_a-~]{4,200})`;
const SETS = "\\s{0,9}(?:[:：]\\*{0,2}|:?=>?)\\s{0,9}";
const IS =
  "(?:(?:was |is )?(?:changed|set|reset) to|is|was|ist|lautet|es|est|é|è|är|er|to|je|adalah|là|это|είναι|هي|היא|[—–-])(?: now| still| set to)?:?";
const ENDS_IN_IS = new RegExp(` ${IS}\\W*$`, "i");
/** "… for the router". A noun would change the subject, as in "the password manager". */
const OF_WHAT = "(?: (?:for|of|to|on|at|in)(?: [^\\s:=,;]{1,40}){1,4}?)?";

/** What is said of a password, and is none. */
const REMARK =
  /^(?:kept|none|null|true|false|unset|empty|same|reset|valid|invalid|wrong|weak|strong|hard|easy|long|short|random|unique|blank|fine|correct|unknown|never|always|only|also|still|here|there|written|sent|read|from|under|inside|default|\w+(?:ed|ing|[ao]ry|ive|[ai]ble|nal|[ae]nt|text))$/i;
/** Two words that describe: non-ASCII, 12-character, TOTP-based. */
const DESCRIPTION = /^(?:[A-Za-z]+|\d+|[A-Z]+\d+)-(?:[a-z]+|[A-Z]+)$|^[\w.]+-(?:[a-z]+ed|only)$/;
/** A random value that a text calls one of these is public. */
const LABEL =
  /(?:(?<![a-z])(?:id|hash|sha\d*|md5|integrity|checksum|digest|fingerprint|commit|revision|build|chunk|nonce|request|trace|serial|model|order|booking|tracking|reference|video|public key|ssh-\w+)|[a-z](?:Id|ID))s?\W{0,4}(?:(?:is|was|no|number|code)\W{1,3})?$/i;
const IN_ADDRESS = /(?::\/\/|www\.|\w\.\w+\/|base64,)\S*$/;

const place = (kind: string, source: string, holds?: Place["holds"], flags = "gi"): Place => ({
  kind,
  pattern: new RegExp(source, flags),
  holds,
});
const isValue = (value: string): boolean => shapeOf(value) >= SHAPE.word && !REMARK.test(value);
const isMixed = (value: string): boolean => shapeOf(value) >= SHAPE.mixed;
const isGenerated = (value: string): boolean => /[\da-f]{16}/.test(value) || isChopped(value);
const hasLetterAndDigit = (value: string): boolean => /\d/.test(value) && /[^\d\s.:,/-]/.test(value);

export const PLACES: Place[] = [
  {
    kind: "a private key",
    pattern: /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----|AGE-SECRET-KEY-1[0-9A-Z]{20,}/g,
  },
  {
    kind: "an API key",
    pattern:
      /(?<![\w-])(?:[sr]k[-_](?=[\w-]*\d)(?=[\w-]*[^\W_]{12})[\w-]{16,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}|(?:gh[pousr]|github_pat|npm|hf)_(?![a-z_]+\b)\w{20,}|(?:glpat|xox[a-z])-[\w-]{10,})/g,
  },
  { kind: "an access token", pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g },
  // Any vendor's prefix, and then too much to be a name.
  place(
    "an API key",
    "(?<![\\w/.@#+-])(?!sha|md5)[a-z][a-z\\d]{1,11}(?:[_-][a-z]{2,8}\\d?)?(?:_[a-z\\d]{24,}|-[a-z\\d]{32,})(?![\\w/-]|\\.\\w)",
    (value, { before }) => isGenerated(value.slice(-24)) && !LABEL.test(before),
  ),
  place(
    "an access token",
    "(?:\\bbearer|authorization[\"']?: {0,2}[\"']?\\w{3,9}|cookie: [\\w.-]{1,40}=) ?(?<=[ =])(?<value>[\\w.~+/=%-]{12,})",
    (value) => isMixed(value) && !isIdentifier(value),
  ),
  place(
    "a password in an address",
    "://[^\\s:/@]{0,100}:(?<value>[^\\s/]{3,200})(?=@)",
    (value, { before }) =>
      !before.endsWith(`/${value}:`) && (isValue(value) || (/^\w{3}$/.test(value) && /\d/.test(value))),
  ),

  // In commands: user:password after a flag, a flag that is named for it, and a short flag.
  place(
    "a password",
    `(?<!\\S)(?:-[uUa]|--(?:proxy-)?user|--auth)[ =]?["']?[\\w.@\\\\-]{1,60}[:%]${VALUE}`,
    (value, { before }) =>
      /curl|wget|http|smb/.test(before) ? isValue(value) : isMixed(value) && /[a-z]/i.test(value),
    "g",
  ),
  place(
    "a password",
    `(?:(?<!\\S)--?(?:[a-z]{1,12}-?)?pass(?:word|wd|phrase)? (?:pass:)?|sshpass -p ?|identified by |password (?='))${VALUE}`,
    (value, { before, after }) =>
      isMixed(value) || (isValue(value) && (/(?:["']|-p ?)$/.test(before) || /^(?: -|$)/.test(after))),
  ),
  place(
    "a password",
    `(?<!\\S)-[pPaw] ?${VALUE}`,
    (value, { before }) => {
      if (/(?:mysql|mariadb)\w* .*-p["']?$/.test(before)) return isValue(value);
      const logsIn =
        /\s-[uUD] ?\S|--user|login|redis-cli|zip |7z /.test(before) && !/mysql|docker run/.test(before);
      return (
        shapeOf(value) >= SHAPE.password ||
        (logsIn && isMixed(value) && hasLetterAndDigit(value) && !isIdentifier(value))
      );
    },
    "g",
  ),

  // After its name.
  place(
    "a password or key",
    `${PIN}(?:(?: [^\\s\\d]{1,20}){0,4}?(?:${SETS}|(?! to ) ${IS} )| to | )(?<value>\\d{4,8})(?![\\w-]|\\.\\d)`,
  ),
  place(
    "a password or key",
    `(?:${PASSWORD})["'\`*]{0,3}(?:${OF_WHAT}(?:${SETS}| ${IS} )| )${VALUE}`,
    isPassword,
  ),
  place(
    "a password or key",
    `(?!pass(?:word|wd|phrase|code)|pw|pass\\b)(?:${PASSWORD})[^\\s:=\\d]{0,6}?(?:(?: [^\\s:=,;]{1,30}){0,4}?(?:${SETS}| ${IS} )|[是为為は] ?| )${ASCII_VALUE}`,
    (value) => isMixed(value) && !DESCRIPTION.test(value) && value.length >= 6,
  ),
  place(
    "a password or key",
    `(?:${KEY})["'\`*]{0,3}(?:${OF_WHAT}(?:${SETS}| ${IS} )|[是为は ])${ASCII_VALUE}`,
    isKey,
  ),

  // Before its name.
  place(
    "a key",
    `(?<![\\w/-])(?<value>[\\w-]{16,200})(?= (?:as|is) (?:\\S+ ){0,3}(?:${KEY}))`,
    (value, { after }) => isGenerated(value) && !/public|cache|idempotency|primary/i.test(after),
  ),

  // By shape, with little help from the place.
  place(
    "a password",
    "(?<![\\w!#$%&*@^?+./\\\\~-])(?=[!#$%&*@^?+.~a-z_-]{0,63}\\d)[\\w!#$%&*@^?+.~-]{8,64}(?![\\w!#$%&*@^?+./(~-])",
    looksLikePassword,
  ),
  {
    kind: "a key",
    pattern: /(?<![\w/.+#%-])[\w+/-]{32,}/g,
    holds: (value, { before }) =>
      [/[A-Z]/, /[a-z]/, /\d/].every((each) => each.test(value)) &&
      isChopped(value) &&
      !/^sha\d|^\/[a-z]{3,}\//.test(value) &&
      !LABEL.test(before) &&
      !before.endsWith("base64,"),
  },
];

function isPassword(value: string, { before, after }: Around): boolean {
  const link = before.replace(/["'`“„«「*\s]+$/, "");
  const isSet = /[:：=>]$/.test(link);
  const isLiteral = link.endsWith("=") || /^["'`”»]/.test(after);
  if (DESCRIPTION.test(value) && !isLiteral) return false;
  if (!isSet && !ENDS_IN_IS.test(link))
    return isMixed(value) && hasLetterAndDigit(value) && /^[^-].{5}/.test(value);
  if (isMixed(value) || (/passphrase/i.test(before) && /^(?: [a-z]{4,}){3}/.test(after))) return true;
  if (!isValue(value) || /^['’]s/.test(after) || /[\u0e00-\uffff]/.test(value)) return false;
  if (isLiteral) return true;
  // A plain word that the sentence goes on from says something about the password: "is different on staging".
  const endsClause = /^(?: and | [^\wÀ-\uffff]|[^ ]|$)/.test(after);
  return endsClause && (isSet || / (?:is|was|now)$/.test(link));
}

/** "Key", "token" and "secret" are everyday words too, so their values must look more like one than a password's. */
function isKey(value: string, { before }: Around): boolean {
  const isCredential =
    /(?:(?:api|access|secret|private|licen[sc]e)[ _-]?key|secret|token|_auth|токен|令牌|密钥)(?: (?:for|of|to) .{1,40})?\W{0,4}(?:is \W?)?$/i.test(
      before,
    );
  if (/(?:public|cache|idempotency|primary|foreign|sort|partition)[ _-]?key\W{0,4}(?:is )?$/i.test(before))
    return false;
  // Forty digits are a commit, and these groups an id, unless the name leaves no doubt.
  if (/^(?:[\da-f]{40}|[\da-f]{8}-[\da-f-]{27})$/.test(value)) return isCredential;
  if (/(?:secret|token|api_?key)=["']?$/i.test(before) && /^\D+$/.test(value)) return isValue(value);
  if (
    !isMixed(value) ||
    isIdentifier(value) ||
    DESCRIPTION.test(value) ||
    /^[a-z]+(?:[A-Z][a-z]+){1,3}\d?$/.test(value)
  )
    return false;
  // A key on a keyboard, in a map or to a door.
  if (!isCredential && !/_key\W*$/i.test(before)) return isGenerated(value) && value.length >= 12;
  const isSet = /[:：=>是为は]\W*$/.test(before) || ENDS_IN_IS.test(before);
  return hasLetterAndDigit(value)
    ? value.length >= (isSet ? 8 : 12)
    : isSet && isCredential && value.length >= 12;
}

function looksLikePassword(value: string, { before, after }: Around): boolean {
  const shape = shapeOf(value);
  if (shape < SHAPE.mixed || IN_ADDRESS.test(before)) return false;
  // "hunter2 is the wifi password"
  if (/^\W? is (?:the|my|our) (?:\S+ )?password(?:$|[.,;]| for)/.test(after)) return true;
  if (shape < SHAPE.password || LABEL.test(before)) return false;
  if (NAMES_PASSWORD.test(before + after) || NAMES_SECRET.test(before) || /[:：=]\W{0,3}$/.test(before))
    return true;
  // Standing alone, it needs a sign within it, the end of a line, or more length than a product's name has.
  const hasSignWithin = /[^!?*][!#$%&*@^?]+\w/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value);
  const endsLine = /^[A-Z][a-z]{3,}\d{2,}\W$/.test(value) && /^\.?(?:\n|$)/.test(after);
  return hasSignWithin || endsLine || (shape === SHAPE.random && value.length >= 8);
}

/** The headings above the line being read, and what they say about its note. */
import type { Spelled } from "../dates/dates.ts";
import { dateOfHeading } from "../dates/dating.ts";
import type { Setting } from "../item.ts";
import { type Content, hasWords, skip } from "../reading.ts";

const LONGEST_SECTION = 500;
const RULES =
  /\b(?:rules?|instructions?|preferences?|guidelines?|conventions?|lessons?|feedback)(?: learned)?\W*(?:\(.*\))?$|规则|偏好|правила|предпочтения|regeln|règles|reglas/i;
const NOT_FOR_AGENTS =
  /\b(?:firewall|business|game|lint|routing|validation|build|install\w*|setup|customer|user) (?:rules?|instructions|feedback)/i;
const FACTS =
  /\b(?:facts?|identity|profile|about|people|contacts?|setup|reference|status|projects?|career)\W*$/i;
const EVENTS = /\b(?:changes|changelog|log|history|journal|timeline|events|sessions?)\W*$/i;
/** Under such a heading, a date is when things happened. */
const OF_A_DAY =
  /\b(?:change\w*|log|history|journal|diary|events?|sessions?|meetings?|call|stand-?up|sprint|release|updates?|fix\w*|progress|incident|recent\w*|done|completed|notes|day|week)\b/i;
/** Orders under these are things to do, or things that were tried. */
const PLANS =
  /\b(?:to-?\s?dos?|tasks?|next|ideas?|roadmap|goals?|plans?|backlog|future|wish\w*|features?|open|pending|done|completed|issues|bugs|tried|failed|not work\w*|options|alternatives)\b/i;
const PRIVATE =
  /^\W*(?:personal\W+(?:and )?)?(?:(?:priv(?:ate?|é|ado)|confidential|sensitive)\W*(?:and )?){1,2}(?:personal|notes?|info\w*|stuff|things|matters|details)?\W*$|[[(#](?:private|confidential)(?![\w -])|\w\W+(?:do not|don['’]t|never) share\W*$|\bnot for (?:sharing|agents)\b/i;
const OVER = "outdated|obsolete|superseded|deprecated|archived|retired|no longer (?:true|valid)";
const RETIRED = new RegExp(
  `^\\W*(?:(?:${OVER})(?: \\w+)?|archive)(?:\\W*| ?[(/–—-].*)$|^old\\W+(?:\\w+\\W+)?(?:${OVER})\\W*$|[[(](?:outdated|obsolete|superseded)[\\])]$|^~~[^~]+~~`,
  "i",
);
/** Without such a heading, a line says the opposite. */
const FORBIDDEN =
  /^\W*(?:(?:\w+ ){1,2}to avoid|avoid|don['’]?ts?|do not|never|(?:\w+ ){0,3}(?:not|never|don['’]t)(?: to)? do(?: th\w+)?|anti-?patterns?|(?:common )?mistakes|not allowed|(?:forbidden|prohibited|banned)(?: \w+)?)\W*$/i;
/** In a chat's memory, these describe the person, however a line is worded. */
const OF_A_LIFE =
  /identity|career|projects|family|health|(?:work|personal) context|top of mind|history|background/i;
const STAMPED = /\b(?:updated|verified|checked|reviewed|confirmed|as of|since)(?::| on)? $/i;
/** As in a project's memory folder, whose basis tags would otherwise make facts of its events. */
const MONTH_OF_JOURNAL = /^Journal \d{4}-\d\d\b/;
const WEEKDAY = /^\p{L}*(?:day|tag)\b/iu;
const DECISIONS = /\bdecisions?\b/i;

interface Heading {
  depth: number;
  text: string;
  line: number;
  date?: Spelled;
  /** How many notes the file had given before it. */
  after: number;
  isSuperseded?: boolean;
}

export class Outline {
  setting: Setting;
  private readonly open: Heading[] = [];

  /** `titleLine` is that of the heading above all others, which would only repeat in every section. */
  constructor(
    private readonly content: Content,
    private readonly file: Setting,
    private readonly titleLine?: number,
  ) {
    this.setting = file;
  }

  enter(depth: number, text: string, line: number): void {
    this.close(depth);
    const date = dateOfHeading(text.slice(0, LONGEST_SECTION), this.setting.calendar);
    this.open.push({
      depth,
      text: text.slice(0, LONGEST_SECTION),
      line,
      date,
      after: this.content.drafts.length,
    });
    if (text.length > LONGEST_SECTION)
      skip(this.content, `all but the first ${LONGEST_SECTION} characters of this heading.`, line);
    this.setting = this.settingHere();
  }

  /** A field such as "Date: 2026-03-04" dates a decision, or under the title the whole file. */
  date(date: Spelled): void {
    const heading = this.open.at(-1);
    if (!heading || heading.date || (heading.line !== this.titleLine && !this.setting.kind)) return;
    heading.date = date;
    this.setting = this.settingHere();
  }

  /** "Status: superseded", as a field or under a heading of its own, retires all of its decision. */
  takeStatus(text: string): void {
    const isUnderStatus = /^status\W*$/i.test(this.open.at(-1)?.text ?? "");
    const heading = this.open.at(isUnderStatus ? -2 : -1);
    if (!heading || !(isUnderStatus ? /^superseded\b/i : /(?:^|; )status: superseded\b/i).test(text)) return;
    for (const draft of this.content.drafts.slice(heading.after)) draft.struck = true;
    heading.isSuperseded = true;
    this.setting = this.settingHere();
  }

  /** Ends the headings of this depth and below. */
  close(depth: number): void {
    while ((this.open.at(-1)?.depth ?? -1) >= depth) {
      const { line, after } = this.open.pop() as Heading;
      if (after === this.content.drafts.length) skip(this.content, "a heading with no note under it.", line);
    }
  }

  private settingHere(): Setting {
    const { open, file } = this;
    const dated = open.findLast(({ date }) => date);
    const date = dated?.date ?? file.date;
    const year =
      date?.at?.slice(0, 4) ?? open.map(({ text }) => /\b20\d\d\b/.exec(text)?.[0]).findLast(Boolean);
    const named = open.filter(
      ({ text, date, line }) => line !== this.titleLine && hasWords(text.replace(date?.spelling ?? "", "")),
    );
    const path = (named.length > 0 ? named : open.slice(-1)).map(({ text }) => text);
    const parts =
      file.categories && file.section && path[0] !== file.section ? [file.section, ...path] : path;
    const says = (pattern: RegExp): boolean => path.some((text) => pattern.test(text));
    const isStamped = dated && STAMPED.test(dated.text.split(dated.date?.spelling ?? "")[0]);
    const anyHeading = (pattern: RegExp): boolean => open.some(({ text }) => pattern.test(text));
    // "Mail account (2026-02-10)" in a file that is no diary.
    const namesSubject =
      dated && hasWords(dated.text.split(dated.date?.spelling ?? "")[0].replace(WEEKDAY, ""));
    const isForbidden = FORBIDDEN.test(path.at(-1) ?? "");
    return {
      ...file,
      dateMayBeStamp: namesSubject && file.dateIsStamp && !anyHeading(OF_A_DAY),
      instructs: (file.instructs || (path.length > 0 && !file.categories && !file.fromChat)) && !says(PLANS),
      private: file.private || anyHeading(PRIVATE),
      struck: file.struck || anyHeading(RETIRED) || open.some(({ isSuperseded }) => isSuperseded),
      dateIsStamp: dated ? isStamped && !says(EVENTS) : file.dateIsStamp,
      calendar: { ...file.calendar, year: year ? +year : file.calendar.year },
      section: parts.join(" › ") || file.section,
      date,
      label: isForbidden ? [file.label, path.at(-1)].filter(Boolean).join(": ") : file.label,
      shelf: isForbidden ? "rule" : (shelfNamedBy(path, file.fromChat) ?? file.shelf),
      kind: says(DECISIONS) ? "decision" : undefined,
      standing: !says(EVENTS) && (file.standing || says(FACTS)),
    };
  }
}

function shelfNamedBy(path: readonly string[], fromChat = false): Setting["shelf"] {
  const says = (pattern: RegExp): boolean => path.some((text) => pattern.test(text));
  if (fromChat && !says(/instruction|rule/i)) return says(OF_A_LIFE) ? "fact" : undefined;
  if (says(RULES) && !says(NOT_FOR_AGENTS)) return "rule";
  if (says(MONTH_OF_JOURNAL)) return "journal";
  return /^(?:key |durable )?facts$/i.test(path.at(-1) ?? "") ? "fact" : undefined;
}

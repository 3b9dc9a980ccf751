/** What a file says, by its path and its front matter, about all its notes. */
import { compareText, SHELVES } from "../../log/format/records.ts";
import { spellCondition } from "../../notes/condition.ts";
import { dateOfPath } from "../dates/dating.ts";
import { NO, PATH_FIELDS, pathsIn, SHELF_TAGS } from "../flags.ts";
import { folderInstructedBy, isOnRequest } from "../instructions.ts";
import type { Setting } from "../item.ts";
import type { Content, TextFile } from "../reading.ts";
import { stampIn } from "./asides.ts";
import type { FrontMatter } from "./front-matter.ts";

const MEMORY_TYPE = /^(?:feedback|user|project|reference)$/;
/** Fields that say when a file was written, the likeliest first. */
const STAMPS =
  "created createdat datecreated creationdate timestamp published updated updatedat modified lastupdated";
const OBSERVATION = /^\s*[-*+] (?:\[[a-z]{2,}\] |[a-z_]+ \[\[)/;
/** A line of tags is about the whole page. */
const PRIVATE_PAGE = /^(?:tags: )?(?:#[\w/-]+,? +)*#private(?:,? +#[\w/-]+)*\s*$/i;
/** A page that is named as a person is. */
const FULL_NAME = /(?:^|\/)(\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+){1,2})\.md$/u;
/** A numbered file in a folder of decisions, or any but the index in one that is named for such records. */
const DECISION_RECORD =
  /(?:decisions?\/|(?:^|\/)adr[-_]?)\d{1,5}[-_ ](?!\d\d-)[^/]*$|(?:(?:^|\/)adrs?|decision[-_]records)\/(?!readme|index|\d+-\d\d-)[^/]+$/i;
/** As the tools for such records number them. */
const NUMBERED = /(?:^|\/)0\d{3}[-_]\D[^/]*$/;
const LONGEST_CONDITION = 1024;

export function settingOfFile(
  file: TextFile,
  matter: FrontMatter,
  lines: string[],
  content: Content,
): Setting {
  const { name, path = name, calendar, fromChat } = file;
  const title = matter.field("title", "name").slice(0, 200) || FULL_NAME.exec(name)?.[1];
  const type = matter.field("shelf", "type").toLowerCase();
  const categories =
    matter.field("permalink") !== "" ||
    (matter.field("title") !== "" && lines.some((line) => OBSERVATION.test(line)));
  const isRecord =
    DECISION_RECORD.test(path) ||
    matter.field("deciders", "decisionmakers") !== "" ||
    (NUMBERED.test(path) && lines.filter((line) => line.startsWith("## ")).length > 1);
  const day = isRecord ? undefined : dateOfPath(name, calendar);
  // More lines than "Created" and "Last updated" belong to sections, and date no file.
  const stamps = lines.flatMap((line) => stampIn(line, calendar) ?? []).filter(({ at }) => at);
  const [stamp] = stamps.length <= 2 ? stamps.sort((a, b) => compareText(a.at ?? "", b.at ?? "")) : [];
  const date = matter.date(calendar, "date") ?? day ?? matter.date(calendar, ...STAMPS.split(" ")) ?? stamp;
  const setting: Setting = {
    calendar: { ...calendar, year: date?.at ? +date.at.slice(0, 4) : undefined },
    path: categories && title ? [title] : [],
    section: title,
    date,
    isDay: day !== undefined,
    shelf:
      SHELF_TAGS.get(type) ?? (MEMORY_TYPE.test(type) ? "fact" : SHELVES.find((shelf) => shelf === type)),
    isMemory: MEMORY_TYPE.test(type) && !categories,
    when:
      matter.field("when", MEMORY_TYPE.test(type) ? "description" : "").slice(0, LONGEST_CONDITION) ||
      undefined,
    kind: isRecord ? "decision" : undefined,
    private: matter.isPrivate || lines.some((line) => PRIVATE_PAGE.test(line.slice(0, 300))),
    struck: matter.isRetired,
    fromChat,
    categories,
  };
  const instructs =
    file.isReferred || folderInstructedBy(path) !== undefined || matter.field("alwaysapply", ...PATH_FIELDS);
  if (instructs || categories || isRecord)
    content.format = instructs ? "Instructions" : isRecord ? "Decision record" : "basic-memory note";
  return instructs ? { ...setting, ...instructionsOf(file, matter), instructs: true, isDay: false } : setting;
}

/** Cursor, Claude Code, Copilot, Windsurf and Kiro each have their fields for: always, for some paths, or on request. */
function instructionsOf({ name, path = name, scope = "" }: TextFile, matter: FrontMatter): Partial<Setting> {
  const [always, mode, globs] = [
    matter.field("alwaysapply"),
    matter.field("trigger", "inclusion"),
    matter.field(...PATH_FIELDS),
  ];
  const isAlways = !NO.test(always) || /^always/i.test(mode);
  const paths = (isAlways ? [] : pathsIn(globs)).map((glob) => scope + glob.replace(/^\.?\//, ""));
  const about = paths.length > 0 ? paths : scope ? [`${scope}**`] : undefined;
  const mayWait =
    always !== "" || mode !== "" || (matter.last > 0 && /\.(?:mdc|instructions\.md)$/i.test(path));
  const waits =
    isOnRequest(path) ||
    (mayWait && !isAlways && (/^(?:\[\]|)$/.test(globs) || /^(?:manual|model)/.test(mode)));
  const stem = /([^/]+?)(?:\/SKILL)?(?:\.\w+)*$/i.exec(path)?.[1];
  const when = matter.field("description").slice(0, LONGEST_CONDITION) || `Only when asked for “${stem}”`;
  const lead = spellCondition(about, waits ? when : "") || undefined;
  return { shelf: waits ? "fact" : "rule", about, lead, kind: undefined, ...(waits && { when }) };
}

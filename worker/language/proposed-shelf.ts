/** What a note's wording says about where it belongs. It is a fact, which does not fade, unless it plainly reads otherwise. */
import { findDates, WEEKDAYS } from "./dates.ts";

export interface Proposal {
  shelf: "journal" | "rule" | "fact" | "state";
  kind: "observation" | "action" | "error" | "decision" | "correction";
  /** A sentence for the person, when the text is not the kind of thing that memory keeps well. */
  advice?: string;
}

/** Each `_` stands for a space. */
function anyOf(phrases: string, { opening = false } = {}): RegExp {
  const choices = phrases.trim().split(/\s+/).join("|").replaceAll("_", " ");
  return new RegExp(`${opening ? "^" : "(?<![\\w-])"}(?:${choices})(?![\\w-])`, "i");
}

const WHO = "(?:(?:i|we|(?:the_)?user)(?:'ve|_have|_has)?_)";
const I_AM = "(?:i_am|i'm|(?:the_)?user_is)";
const DONE = "wrote|rewrote|built|sent|paid|bought|sold|ran|made|set_up";
const PAST = `(?:\\w{2,}[^e\\s]ed|${DONE}|had|got|saw|seen|been|went|met|took|found|felt|heard|thought|knew|said|told|came|ate|gave|lost|won|spent|slept|spoke|flew|drove|swam|written|taken|given)`;
/** Words for how something is at the moment. */
const MOOD = `(?:very|so|too|really|quite|still|getting|a_(?:bit|little|lot)|good|bad|great|nice|fine|fun|ok|slow|late|sick|ill|busy|happy|sad|sore|down|back|away|\\w{2,}(?:ed|ing|ful))`;

const CORRECTION = anyOf(
  `correction actually no, wrong[:,] i_was_wrong that_was_wrong that's_wrong scratch_that (?:it_)?turn(?:s|ed)_out
  oops i_meant my_(?:mistake|bad) sorry,`,
  { opening: true },
);
/** "It is Tuesday, not Monday". */
const CONTRAST = /\s(?:is|are|was|were)\s[^,]{1,60},\s+not\s/i;
const DECISION =
  anyOf(`decision(?=:) decided agreed_(?:to|on|that) chose opted settled_on (?:going|go|went)_with sticking_with
  switch(?:ing|ed)_(?:to|from) picked_\\S+_over (?:we|i)(?:_will|'ll)_(?:use|keep|drop|switch|move|adopt)
  we_(?:will_not|won't) let's_(?:use|keep|drop|switch|move|adopt)`);
const ERROR =
  anyOf(`(?:\\w*error|exception|bug|incident)(?=:) (?:an?|\\d{3})_(?:error|bug|exception) fail(?:s|ed|ing)(?!_\\w+_are)
  crash(?:es|ed|ing) broke (?:is|are)_(?:broken|down(?!_to|_\\d)) threw throws timed_out times_out outage regression went_down
  (?:does|did|is|are)(?:_not|n't)_work(?:ing)?(?!_(?:at|for|on_\\w+days)) (?:can't|cannot|couldn't|unable_to)_(?:connect|log|open|load|reach|start)
  accidentally by_mistake return(?:s|ed)_[45]\\d\\d`);
/** Any verb in the past that opens the note, but those of feeling and noticing. */
const ACTION = anyOf(
  `${WHO}?(?:just_|finally_)?(?!(?:lov|lik|enjoy|hat|notic|learn|realis|realiz|seem|want|miss|tir|bor|fail|crash|bas|interest|marri)ed)\\w{2,}[^e\\s]ed(?!_\\w+_(?:is|are)_)
  ${WHO}?(?:just_)?(?:${DONE})`,
  { opening: true },
);

const RULE_LABEL = anyOf("(?:rule|lesson(?:_learn\\w+)?|preference)(?=:) from_now_on", { opening: true });
const RULE_OPENING = anyOf(
  `${WHO}?(?:please_)?(?:always|never|usually)(?!_(?:${PAST}|${MOOD})\\b) (?:please_)?(?:don't|do_not)(?!_(?:know|think|remember|feel)\\b)
  (?:please_)?(?:avoid|make_sure|be|keep|cite|explain|treat|assume|stick_to|stop_\\w+ing|use(?!_of\\b|_case)|(?:answer|reply|respond|write)_(?:in|with|briefly))
  ${WHO}?prefers? i(?:'d|_would)_(?:rather|prefer) (?:likes|loves|hates|dislikes) you_(?:must|should) call_me my_name_is
  ${WHO}(?:(?:like|love|hate|dislike|enjoy|want)s?|(?:don't|do_not|doesn't)_(?:like|want|eat|drink)|can't_stand)(?!_(?:how|that|to|it)\\b)
  ${I_AM}_(?!${MOOD}\\b|an_hour)(?:an?|\\w+(?:ian|an|ic)(?=\\W*$)) no_\\w+_(?:in|on|before|after)(?!_the\\b)`,
  { opening: true },
);
const RULE = anyOf(
  "(?<!^(?:i|it|that|this)_)(?:must|should)(?!_have_(?:been|\\w+ed)|_be_(?:done|ready|here|fine)) from_now_on",
);
/** What someone said is an event, whatever they said. */
const REPORTED = anyOf(
  `(?:\\S+_){1,3}(?:said|says|told|tells|thinks?|thought|suggest(?:s|ed)|reckons|insist(?:s|ed)|mentioned|asked|believes|feels) according_to`,
  { opening: true },
);
/** An order is a rule when it says on which occasions it holds. Otherwise it is a thing to do. */
const ORDERS = `(?:please_)?(?:only_)?(?:remember_to_\\w+|ask|run|write|check|test|add|update|show|give|tell|put|include|skip|commit|push|deploy|merge|review|read|say|stop|lint|use|keep)`;
const STANDING_ORDER = anyOf(
  `(?=only_)${ORDERS} ${ORDERS}_(?:.*_)?(?:before|after|every|when|whenever|unless|by_default|first(?=\\W*$))
  (?:when|whenever|if|before|after|for)_[^,]+,_(?:${ORDERS}|always|never|don't|do_not)`,
  { opening: true },
);

const TASK_OPENING = anyOf(
  `to-?do wip (?:next|status|blocked|pending|reminder|(?:open_)?task|to_do|action(?:_item)?|follow[-\\s]?up)(?=:) next_(?:step|up) (?:-_)?\\[_\\] remind_me
  ${WHO}?(?:still_)?(?:need|have)_to currently_\\w+ing stuck_(?:on|at)`,
  { opening: true },
);
const ERRAND = anyOf(
  "(?:remember|don't_forget)_to buy renew (?:pay|book|pick_up)(?=_(?:an?|the)_) call(?!_(?:with|me|from|went|was|cent(?:er|re))\\b|:)",
  { opening: true },
);
const TASK =
  anyOf(`in_progress working_on blocked_(?:on|by) waiting_(?:on|for|to) awaiting half_?way_(?:through|done) left_to_do left_off
  (?:is|are)_(?:next|pending) (?:almost|nearly|half|not|not_yet|\\d+_?%)_(?:done|finished|complete) still_needs? \\d+%_done
  next_step \\d+_of_\\d+_(?:\\w+_)?done remaining(?=\\W*$) will_continue ${I_AM}_in_the_middle_of`);

const WORKED_ON = anyOf(`(?:(?!started)${PAST}|was|were|\\w+n't|not|spent_.+)_(?:working|waiting)`);

const REMARK = anyOf("(?:idea|thought|question|update)(?=:) i_(?:think|guess|wonder) maybe don't_know", {
  opening: true,
});
const DATED = anyOf(
  "today yesterday tonight tomorrow this_(?:morning|afternoon|evening|week|weekend|month) last_(?:night|week) ago",
);
/** Those whose words for today and yesterday count too. The wording is otherwise judged in English alone. */
const LANGUAGES = "ar cs da de el es fi fr he hi id it ja ko nb nl pl pt ro ru sv tr uk vi zh".split(" ");
const IS = anyOf("(?:is|are)_(?:an?|the|my|our|on|in|at)");
const ON_A_DAY = anyOf(`^(?:${WEEKDAYS.join("|")}) (?:on|last|next|this)_(?:${WEEKDAYS.join("|")})`);
/** A date in such a sentence is what it says, and not when it happened. */
const PRESENT = anyOf(
  "is are every since until born birthday anniversary deadline expires renews go goes opens closes meets? works",
);
const HAPPENED = anyOf(
  `(?:(?:my|our|the)_(?:\\S+_)(?:\\S*[^s\\s]_)?|(?!(?:my|our|the|no)_)\\S+_)?(?<!(?:'m|'re|'s|_are)_)(?:(?:have|has|just|never|finally)_){0,2}(?:${PAST}|was|were|did|didn't)(?!_born|.*_(?:is|are)_)
  (?:${I_AM}|my_\\S+_is)_${MOOD}(?=(?:_\\w+)?\\W*$)(?<!ing|married|retired|divorced|handed|employed|disabled)`,
  { opening: true },
);
/** "Automated tests live in e2e", "Ahmed handles invoices": what opens these is no verb. */
const SUBJECT = anyOf(
  "\\w+ed_(?!this|his|its)\\w+s_(?!(?:in|on|for|to|with|at|from|and)_)\\w+ (?:based|located)_(?:in|at)",
  { opening: true },
);
/** What goes wrong whenever something is so stays true. */
const WHENEVER = anyOf(
  "(?:fails|crashes|throws|times_out|returns)_(?:.*_)?(?:without|when|whenever|if|unless) returns_.*_for",
);
const TICKED = /^(?:[✅✔✓☑]|(?:- )?\[x\])|[✅✔✓☑]\W*$/iu;
const CLOSED = anyOf("done finished completed cancell?ed dropped resolved", { opening: true });
const FINISHED = anyOf(
  `done finished completed cancell?ed no_longer (?:is|are|was|were|been|now)_(?:${PAST}|over|complete|gone|live)
  ^(?:\\S+_){1,3}(?<!\\b(?:an?|the)_)${PAST}(?=\\W*$|_(?:in|on|to|out)\\b)`,
);
/** Something is left, or what happened only began the task or put it off. */
const UNFINISHED = anyOf(
  `not \\w+n't but still yet until once when after before if will should must needs?_to next remains? half \\d+_of_\\d+ ^get
  started began asked requested tried planned (?:re)?scheduled postponed delayed paused blocked ^moved_to`,
);

const PATH =
  /(?:[\w.~-]*\/)*[\w-]+\.(?:json|ya?ml|toml|ini|env|csv|xlsx?|sql|md|lock|conf|[jt]sx?|py|go|rs)\b/;
const STORE = anyOf("database spreadsheet table schema changelog readme git_log config_file");
const HOLDS = anyOf(
  "contains? lists? says holds has_(?:the_)?(?:columns|fields|rows|keys) defines? contents_of columns",
);
const PASTED =
  /```|\b(?:SELECT\s.{1,200}\sFROM|CREATE TABLE|INSERT INTO)\s|[{[]\s*"[^"]+"\s*:|(?:\b[A-Z_]{3,}=\S+\s+){2}/;

const TASK_ADVICE =
  "This reads like where a task stands. It is kept as an open task, and after 14 days you are asked whether it is done.";
const POINTER_ADVICE =
  "A file or a database seems to hold this already, and a copy goes stale. Keep a pointer instead: say what is there, and give the place as the source.";

export function proposeShelf(text: string): Proposal {
  const line = text.trim().slice(0, 2000).replaceAll("’", "'").replace(/\s+/g, " ");
  const kind = kindOf(line);
  const shelf = shelfOf(line, kind);
  const proposal = { shelf, kind: shelf === "journal" || kind === "correction" ? kind : "observation" };
  if (shelf === "state") return { ...proposal, advice: TASK_ADVICE };
  const isCopy = PASTED.test(line) || (HOLDS.test(line) && (STORE.test(line) || namesFile(line)));
  return isCopy ? { ...proposal, advice: POINTER_ADVICE } : proposal;
}

/** Whether the new words of an open task plainly say that it is over. */
export function endsTask(text: string): boolean {
  if (TICKED.test(text)) return true;
  if (proposeShelf(text).shelf === "state" || UNFINISHED.test(text)) return false;
  // Of several clauses, the last says where it stands.
  const last = text.split(/[,;.] /).at(-1) as string;
  return CLOSED.test(text) || FINISHED.test(last) || kindOf(last) === "action";
}

function namesFile(line: string): boolean {
  return line.split(" ").some((word) => word.length < 200 && PATH.test(word));
}

function kindOf(line: string): Proposal["kind"] {
  if (CORRECTION.test(line) || CONTRAST.test(line)) return "correction";
  if (DECISION.test(line)) return "decision";
  if (ACTION.test(line) && !SUBJECT.test(line)) return "action";
  return ERROR.test(line) ? "error" : "observation";
}

function shelfOf(line: string, kind: Proposal["kind"]): Proposal["shelf"] {
  if (line.endsWith("?")) return "journal";
  if (TASK_OPENING.test(line)) return "state";
  const said = kind === "correction" ? line.replace(CORRECTION, "").replace(/^\W+/, "") : line;
  if (RULE_LABEL.test(said)) return "rule";
  if (REMARK.test(said)) return "journal";
  // In an English sentence, “Hoy” or “Oggi” is a name.
  const isDated = DATED.test(said) || (!IS.test(said) && namesToday(said));
  if (!isDated && STANDING_ORDER.test(said)) return "rule";
  if (ERRAND.test(said)) return "state";
  if (!isDated && RULE_OPENING.test(said)) return "rule";
  if (RULE.test(said) && REPORTED.test(said)) return "journal";
  if (!isDated && kind !== "action" && RULE.test(said)) return "rule";
  if (TASK.test(said) && !WORKED_ON.test(said)) return "state";
  if (!isDated && (SUBJECT.test(said) || WHENEVER.test(said)) && kind !== "decision") return "fact";
  if ((kind !== "observation" && kind !== "correction") || isDated || HAPPENED.test(said)) return "journal";
  const days = findDates(said, "2000-01-01").filter(({ span }) => span.from === span.to);
  const isOnADay = days[0]?.start === 0 || ((days.length > 0 || ON_A_DAY.test(said)) && !PRESENT.test(said));
  return isOnADay ? "journal" : "fact";
}

let todayElsewhere: RegExp | undefined;

function namesToday(line: string): boolean {
  const wordsIn = (language: string): string[] =>
    [0, -1].map((days) => new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(days, "day"));
  // The French for yesterday is the German for here. Some scripts have no spaces between words.
  const letter = "[\\p{sc=Latn}\\p{sc=Cyrl}\\p{sc=Grek}\\p{sc=Arab}\\p{sc=Hebr}]";
  todayElsewhere ??= new RegExp(
    `(?<!${letter})(?!hier)(?:${LANGUAGES.flatMap(wordsIn).join("|").replaceAll("’", "'")})(?!${letter})`,
    "iu",
  );
  return todayElsewhere.test(line);
}

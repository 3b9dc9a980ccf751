/** Which shelf an imported line belongs on, by its wording. An order to the agent is a rule; a taste is a fact. */
import { proposeShelf } from "../language/proposed-shelf.ts";

/** Verbs with which instructions open. Those of errands (buy, call, fix, finish) are left out. */
const VERBS = new Set(
  `accept add address adhere aim allow annotate answer apply ask assert assume avoid await base batch benchmark be break
  build bump cache catch centralize change check choose cite clean close colocate comment commit compare configure
  confirm consider consult convert copy cover create declare default define delegate delete deploy describe design
  disable document double-check drop edit emit enable encode end enforce ensure escape explain export expose extend
  extract fail favor favour flag focus follow format generate give group guard handle hash hide highlight honor
  honour ignore implement import include indent inject install isolate keep label leave let limit link lint list load
  log maintain make mark match mention merge migrate minimise minimize mirror mock move name normalize notify omit
  open organize pass pin place point prefer prefix present preserve prevent print prioritize propose protect provide
  publish pull push put quote raise read rebase record refactor refer refuse regenerate reject rely remove rename
  replace reply report require respect respond restart restrict retry return reuse review rotate round run sanitize
  save say scope search send separate set show sign skip sort spell split squash start state stay stick stop store
  strip structure suggest summarise summarize surface tag tell test think throw track treat trim try update use
  validate verify wait warn wrap write`.split(/\s+/),
);
const EMPHATIC = /^(?:important|critical|mandatory|warning|remember|required)\b[^:]{0,20}:/i;
/** "Errors: ", "If CI fails, ", "Please ". */
const BEFORE_VERB =
  /^(?:[^:：]{1,40}[:：] )?(?:(?:if|when|whenever|before|after|for|in|on|unless|once|while)\b[^,]{1,120}, )?(?:(?:please|only|then|first|also|just),? )*/i;
const FORBIDS = /^(?:always|never|do not|don['’]t|under no circumstances)\b/i;
const CLAUSE =
  /\s(?:that|which|who|what|how|why|when|whenever|where|if|unless|until|before|after|because|so|as|once|while|since|whether)\s|[(;:—–]|\s-\s/i;
/** A verb that has a subject, which makes the opening word a noun: "Log files are in…". */
const FINITE =
  /\s(?:is|are|was|were|has|have|had|takes?|lives?|runs|uses|goes|go|needs|happens?|contains?|works|fails|passes|returns|requires|comes|starts|holds|sits|lands|occurs?|stays|lies|lasts|costs|depends|belongs|resides|exists|remains|means)\b/i;
/** An unlisted word is a verb by its ending, or before an object, unless it is one of the few words that also stand there. */
const LIKE_A_VERB = /^[a-z]{3,}(?:i[sz]e|ate|ify)$/;
const NO_VERB =
  /(?:s|ed|ing|ly|est)$|^.{1,3}$|^(?:with|from|into|over|under|after|before|about|when|while|once|then|only|both|half|also|just|here|there|what|where|since|until|inside|outside|within|without|today|yesterday|tomorrow|made|built|sent|wrote|took|found|left|kept|paid|sold|bought|lost|gave|went|below|above|behind|near|like|love|hate|despite|among|between|through|because|although|however|maybe|overall|usually|\w+day)$/;
const THIRD_PERSON =
  /^(?:(?:always|never|usually|often) \w+[^s\W]s|prefers|likes|loves|hates|dislikes|wants|avoids)\b/i;
const OBJECT = /^(?:the|an?|every|each|all|any|your|my|me|it|them)$/;
const STATEMENT =
  /^(?:i|we|my|our|the|an?|user|he|she|they|it)\b|^[a-z]{2,}(?:[^s\s]s|ed) (?:an?|the|in|at|on|to|with|for|from|by|every)\b|\b(?:is|are|was|were|has|have|had)\b/iu;
const WHO = "^(?:(?:i|we|he|she|they|(?:the )?user) )?(?:really |strongly |also |usually |always |never )?";
const TASTE = new RegExp(
  `${WHO}(?:(?:like|love|hate|dislike|enjoy|want|eat|drink)s?|avoids|can['’]t stand|(?:doesn['’]t|does not|(?<=i )(?:don['’]t|do not)) (?:like|eat|drink))\\b`,
  "i",
);
const PREFERENCE = new RegExp(`${WHO}prefers\\b|^(?:i|we) (?:\\w+ly )?prefer\\b`, "i");
const FAVOURITE = /^(?:\S+ )?favou?rite\b/i;
/** "His wife prefers…", "The user's son likes…". */
const OF_ANOTHER =
  /^(?:his|her|their|my|(?:the )?user['’]s) \w+ (?:prefers|likes|loves|hates|dislikes|wants|avoids)\b/i;
const BIOGRAPHY =
  /^(?:(?:the )?user(?:['’]s \w+)? )?(?:is|was|has|lives|works)\s|^(?:i am|i['’]m|my name is)\b/i;
/** What makes a taste a wish about the agent's work. */
const OF_THE_WORK =
  /\b(?:answers?|repl(?:y|ies)|responses?|explanations?|explain\w*|summar\w+|tone|(?:writing|communication) style|format\w*|(?:british|american|plain) (?:english|language)|units|emojis?|bullet|tables|examples|concise|brief|verbose|jargon|sources|feedback|code|coding|commits?|comments|tests?|tabs|indent\w*|called|addressed|asked|you|assistant|agent|claude|chatgpt)\b|`/i;
const FIELD = /^[^:：.]{1,30}[:：] \S/;
const LATELY = /\b(?:today|yesterday|tonight|this (?:morning|afternoon|evening)|last night)\b/i;

export function isOrder(text: string): boolean {
  const start = text.slice(0, 600);
  if (isThirdPerson(start)) return false;
  if (/^no [a-z`][^.,]{0,40}$/i.test(start) && !FINITE.test(start) && !/ed\b|\byet\b|known/.test(start))
    return true;
  const sentences = start.split(/(?<=[.!;]) /);
  if (sentences.some((sentence) => FORBIDS.test(sentence.replace(BEFORE_VERB, ""))) && !isEvent(start))
    return true;
  const order = sentences[0].replace(BEFORE_VERB, "");
  const [verb, next = ""] = order.toLowerCase().split(" ");
  const isVerb =
    VERBS.has(verb) ||
    (/^[a-z]+$/.test(verb) &&
      !NO_VERB.test(verb) &&
      (OBJECT.test(next) || (LIKE_A_VERB.test(verb) && /s$/.test(order.replace(/\.$/, "")))));
  if (!isVerb || /^(?:of|[\d=→-].*|)$/.test(next)) return EMPHATIC.test(start);
  // After a label, a verb may be a noun: "Layout: split view".
  const isLabelled = /^[^:：,]{1,40}[:：] \p{Ll}/u.test(start) && !EMPHATIC.test(start);
  return (
    (OBJECT.test(next) || !FINITE.test(order.split(CLAUSE)[0])) &&
    (!isLabelled || order.split(" ").length > 3)
  );
}

export function isThirdPerson(text: string): boolean {
  return THIRD_PERSON.test(text);
}

export function isStatement(text: string): boolean {
  return STATEMENT.test(text.slice(0, 200)) && !isOrder(text);
}

export function isEvent(text: string): boolean {
  const { kind } = proposeShelf(text);
  return kind === "action" || kind === "decision" || LATELY.test(text);
}

/** Its wording says that it holds, whatever date it was written down on. */
export function lasts(text: string): boolean {
  if (isEvent(text) || /\b(?:was|were)\b/.test(text)) return false;
  return FIELD.test(text) || isStatement(text) || isOrder(text) || proposeShelf(text).shelf !== "journal";
}

/** It describes the person, and tells an agent nothing about how to work. In a chat's memory, so do most preferences. */
export function isPersonal(text: string, fromChat = false): boolean {
  if (fromChat && BIOGRAPHY.test(text)) return !/\b(?:must|should|always|never)\b/i.test(text);
  if (OF_ANOTHER.test(text)) return true;
  return (
    (TASTE.test(text) || FAVOURITE.test(text) || (fromChat && PREFERENCE.test(text))) &&
    !OF_THE_WORK.test(text)
  );
}

/** For what is so until further notice. A chat's memory is mostly personal, and a rule reaches every project. */
export function standingShelf(text: string, fromChat = false): "rule" | "fact" {
  if (isPersonal(text, fromChat) || BIOGRAPHY.test(text)) return "fact";
  const isWordedSo = proposeShelf(text).shelf === "rule";
  if (!fromChat) return isWordedSo ? "rule" : "fact";
  const isWish = OF_THE_WORK.test(text) && (isWordedSo || PREFERENCE.test(text) || isOrder(text));
  return isWish || (isWordedSo && (isOrder(text) || /^call me\b/i.test(text))) ? "rule" : "fact";
}

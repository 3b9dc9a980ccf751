/**
 * The words that give a sentence its shape: grammar, and verbs by how they behave. It names no product, place or
 * person. An underscore joins a phrase; a group's first member is the key that all of its members share.
 */

export type Role =
  /** Says nothing of its own. */
  | "filler"
  /** The person or the team who keeps the notebook. */
  | "self"
  | "definite"
  | "preposition"
  | "pause"
  /** Joins a subject to its value: "is", a colon. */
  | "link"
  | "past"
  | "not"
  /** Adds to what is known: "also". */
  | "also"
  /** Says that something is different now. */
  | "change"
  /** A change from one choice to another. */
  | "switch"
  /** What it governs is over. */
  | "end"
  /** What follows lost to something else. */
  | "instead"
  /** A verb that has one answer at a time. */
  | "one"
  /** A verb that has many. */
  | "many"
  | "term";

export interface Sense {
  role: Role;
  key?: string;
  /** Values of one type exclude each other. */
  type?: string;
  negated?: boolean;
}

const GRAMMAR: Partial<Record<Role, string>> = {
  filler: `a an all any some gets please really very quite just always usually still currently current do does did will would
    should must can that it this there been so_far be_sure_to make_sure_to remember_to decided_to decided_on
    agreed_to let_us ever directly generally normally typically definitely approximately roughly years_old
    ein eine un une una сейчас очень 的 很 です 입니다`,
  self: "i we me us user you he she they ich wir je nous yo я мы пользователь у_пользователя у_меня 我 我们 用户 私",
  definite:
    "the my our his her their your der die das den le la les el los mein meine mon mi мой моя наш наша 我的",
  preposition: `in on at to from for with by of as through via using into about over than per every each when
    mit für von nach im à avec pour de en con para в на с из для по к を に で`,
  pause: "and or but because since so und et y и но",
  link: "is are am be called named equals ist sind est sont es son é è är это 是 为 は",
  past: "was were had did_not yesterday ago war était был была было были вчера 了 昨天 ました でした",
  not: "not no never without cannot avoid nicht kein keine nie pas jamais nunca не нет никогда 不 没有 ない ません",
  also: "also too another additionally as_well auch aussi también тоже также 也",
  change: `now new nowadays these_days from_now_on actually again changed updated upgraded downgraded changing upgrading bumped raised
    lowered scaled increased decreased reduced extended shortened renamed rescheduled postponed delayed pushed_to
    pushed_back promoted became turned grew rose fell went_up went_down up_to down_to dropped_to cut_to set_to
    rewrote rewriting rewritten rewrite rebuilt rebuild corrected slipped got_married jetzt nun maintenant désormais ahora agora теперь новый новая
    现在 改为 改成 変更 이제 변경`,
  switch: `switch switched switching switches migrated migrating ported going_with went_with swapped_to took_over taken_over transitioned
    converted adopted adopting going_to_use replacing_it_with replaced_it_with перешли перешел перешла 换成 改用 移行`,
  end: `no_longer anymore any_more any_longer stopped stop_using quit quitted gave_up given_up dropped dropping ditched
    abandoned cancelled canceled sold left removed retired deprecated discontinued decommissioned uninstalled
    is_gone are_gone ended finished graduated resigned divorced broke_up got_rid shut_down moved_off moved_away moving_away
    swapped leaving back_from died passed_away cut_out closed_the closed_my unsubscribed
    used_to replaced replacing replaces nicht_mehr ya_no больше_не перестал перестала бросил бросила 不再`,
  instead: "instead_of rather_than in_place_of statt anstatt au_lieu_de en_lugar_de вместо",
};

/** These match in any inflection. */
const VERBS: Record<"one" | "many", string> = {
  one: `live live_in based_in reside_in wohnt_in wohne_in habite_à vive_en живет_в живу_в 住在,
    employer work_at work_for employed_at employed_by работает_в работаю_в, job work_as, study_at, drive, report_to,
    married_to, cost, weigh, earn, expire, run run_on listen_on, hosted, located находится, stored, written_in,
    born, call_me, due, assigned_to, lead manage maintain chair, prefer предпочитает, meet_in meet_at meet_on`,
  many: `like love enjoy fond_of fan_of adore mag liebt aime gusta любит люблю нравится 喜欢 好き 좋아,
    have has own owns bought got, use is_using are_using am_using nutzen verwenden utilise usa использует используем 使用,
    speak говорит, know знает, play, learn, support, need require, want, eat, drink, read, watch, visit, attend,
    include contain, handle, depend_on, allergic_to allergy, interested_in, good_at, member_of, work_on, work_with`,
};

const DISLIKES =
  "hate dislike detest loathe cannot_stand can_not_stand hasst déteste odia ненавидит 讨厌 嫌い";

/** Changes that answer a verb's question anew. */
const CHANGES_OF = {
  live: "moved moving moves relocated relocating umgezogen déménagé mudó переехал переехала 搬到 搬到了 引っ越",
  employer: "joined hired new_job started_at",
};

const SCALES: Record<string, string> = {
  number: `percent, second s sec, minute min, hour h hr, ms, day, week, month, year, k, kb, mb, gb, tb, mg, kg,
    km, mile, euro eur, dollar usd, pound gbp, yen`,
  time: `monday, tuesday, wednesday, thursday, friday, saturday, sunday, weekend, weekday, january jan, february feb,
    march, april apr, june, july, august aug, september sept, october oct, november nov, december dec, morning, noon,
    afternoon, evening, night, midnight, hourly, daily, nightly, weekly, biweekly, monthly, quarterly, yearly annually`,
  power: "enabled, disabled",
  access: "public, private, internal",
  need: "optional, mandatory",
  leave: "allowed permitted, forbidden banned",
  bound: "above, below, at_least, at_most",
  truth: "true, false",
  openness: "open, closed",
  shade: "dark, light",
  length: "short brief concise, long detailed verbose",
  level: "low, medium, high",
  size: "small, large",
  rank: "junior, senior, principal",
  place: "remote remotely, onsite, hybrid",
  diet: "vegetarian, vegan, pescatarian",
  bond: "single, engaged, married, widowed",
};

/** Everyday words for one thing. */
const SYNONYMS = `child kid, mother mum mom, father dad, apartment flat, film movie, repository repo, database db,
  configuration config, documentation doc, application app, answer reply response`;

/** The keys of words that a sentence can gain or lose and still say the same: "is a nurse", "works as a nurse". */
export const LIGHT_WORDS = ["job", "located", "stored", "use", "team", "name"];
/** The keys of verbs that stand in for each other. */
export const LIKINGS = ["like", "prefer"];

/** Small words that turn a sentence round. Where one `excludes` the other, both cannot hold. */
export const OPPOSITES = [
  { words: ["before", "after"], excludes: true },
  { words: ["to", "from"], excludes: false },
  { words: ["he", "she"], excludes: false },
  { words: ["his", "her"], excludes: false },
];

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

export const LEXICON: { phrase: string; inflects: boolean; sense: Sense }[] = [];

function add(phrases: string, sense: Sense, inflects = false): void {
  for (const phrase of phrases.trim().split(/\s+/))
    LEXICON.push({ phrase: phrase.replaceAll("_", " "), inflects, sense });
}

function addGroups(groups: string, sense: Sense, inflects: (group: string) => boolean): void {
  for (const group of groups.split(","))
    add(group, { ...sense, key: group.trim().split(/\s/)[0] }, inflects(group));
}

for (const [role, phrases] of Object.entries(GRAMMAR)) add(phrases, { role: role as Role });
// A participle says how things stand; its other forms say something else.
for (const role of ["one", "many"] as const) addGroups(VERBS[role], { role }, (group) => !/ed$/.test(group));
add(DISLIKES, { role: "many", key: "like", negated: true }, true);
for (const [key, phrases] of Object.entries(CHANGES_OF)) add(phrases, { role: "switch", key });
for (const [type, groups] of Object.entries(SCALES))
  addGroups(groups, { role: "term", type }, () => type === "number" || type === "time");
addGroups(SYNONYMS, { role: "term" }, () => true);
for (const [value, word] of NUMBERS.entries())
  add(word, { role: "term", type: "number", key: String(value) });

/** Labels under which any number of things can stand. */
export const LIST_LABELS =
  /^\W*(?:decision|lesson|note|idea|tip|bug|error|issue|question|goal|rule|fact|preference|reminder|observation|correction|update|warning|fyi|til|done|learned|gotcha|hobby|skill|interest|remember|important|risk|insight|takeaway|finding|thought|quote|feedback|lessons? learne?[dt])s?\s*:\s*/i;
export const TASK_LABELS =
  /^\s*(?:(?:to[ -]?do|task|next|fixme|action(?: item)?|follow[ -]?up)\s*:|(?:- )?\[[ x]\]|todo\s)\s*/i;
/** Openings of things that happen once. */
export const OCCASIONS = /^(?:meeting|call|chat|lunch|dinner|coffee|interview|trip|flight) (?:with|to)\b/i;

export const IRREGULAR_PAST: ReadonlySet<string> = new Set(
  `ate began broke brought built came caught drank drove felt flew forgot found gave heard lost made met paid ran
  read rode said sang sat saw sent slept spent spoke swam taught told took went woke won wrote`.split(/\s+/),
);

/** Words that describe a thing without excluding other descriptions. */
export const QUALITY =
  /^(?:good|bad|great|nice|fine|fun|fast|slow|easy|hard|big|small|old|cheap|flaky|broken|ready|busy|important|\w{3,}(?:ed|ing|ful|ous|able|ible|ive|less))$/;

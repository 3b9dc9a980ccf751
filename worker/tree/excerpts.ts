/** The parts of a note that can stand for it in a summary without saying anything that the note does not. */
import { spacedSentencesOf } from "../language/sentences.ts";

const words = (list: string): string => `(?:${list.trim().split(/\s+/).join("|")})`;

/** Negations, conditions and contrasts: what stands near one may mean the opposite without it. */
const QUALIFIER = new RegExp(
  `(?<!\\p{L})${words(`
    no not never none nor neither nobody nothing nowhere cannot dont doesnt didnt wont cant isnt without hardly
    but however although though yet unless except only if until instead otherwise actually rather whereas
    false untrue wrong incorrect mistaken avoid forbidden reverted cancelled canceled rejected
    nicht nie niemals kein\\p{L}* ohne aber ne pas jamais sans mais non nunca sin pero não nem sem mas
    mai senza niet geen nooit maar inte ikke ei değil yok tidak bukan không
    не нет ни никогда нельзя без но ні δεν όχι μην לא אין لا ليس لم لن नहीं मत
  `)}(?!\\p{L})|n['’]t(?!\\p{L})|[不没沒无無未别別勿非否但않못없]|ない|ません|なかっ|しかし|아니|ไม่`,
  "iu",
);
/** Something was given up, undone or found untrue, and only a reader can tell what: the note stays whole. */
const REVERSAL = new RegExp(
  `\\b${words(`
    abandon\\w* abort\\w* against backed\\s+out called\\s+off cancel\\w* changed\\s+\\w+\\s+minds? correction
    debunked declined denied deprecated disproved? disregard dropped fail\\w* fell\\s+through gave\\s+up ignore
    joke joking kidding lied? mistake myth obsolete outdated overruled pending postponed refused refuted
    rejected retracted reversed revert\\w* rollback rolled\\s+(?:\\w+\\s+)?back ruled\\s+out rumou?r scrapped scratch
    shelved superseded turn(?:s|ed)\\s+(?:out|down) unconfirmed undid undone vetoed withdr[ae]wn?
  `)}\\b`,
  "i",
);
/** A plan, a guess or hearsay: what follows it tells how that came out. */
const TENTATIVE = new RegExp(
  `\\b${words(`
    assumed attempted believed claimed considered expected hoped initially intended meant originally planned
    proposed said seemed supposed suspected thought tried wanted
  `)}\\b|\\b(?:at first|used to|going to)\\b`,
  "i",
);
/** The lists above know English best. A note in which none of these stands is in another language. */
const ENGLISH = /\b(?:the|and|with|for|of|to|from|that|now|is|are|were|has|have|we|it)\b/i;
/** In characters. Parting a shorter note saves little, so it takes a language whose qualifiers are well known. */
const ONE_THOUGHT = 280;
/** A sentence that starts so leans on the one before it. */
const LEANING = new RegExp(
  `^\\W*${words("it its this that these those they their them he his she her such then there so and or also both because why how later now update edit")}\\b`,
  "i",
);
/** With a negation, these may take back any sentence before them. */
const SWEEPING = new RegExp(`\\b${words("this these those above all none neither")}\\b`, "i");
const SHORTEST_STATEMENT = 20;

const HELPING_VERB = words(
  "is was are were has have had will would can feels felt finds found believes thinks",
);
const OBJECT = words("a an the it its him his her their them our my that how");
/** Where a further clause starts. Only English is parted within a sentence. */
const NEXT_CLAUSE = new RegExp(
  `; |,? because |, (?:and|so|as) (?=(?:i|we|he|she|it|they) )|,? and (?=${HELPING_VERB} |[a-z]+(?:s|ed) ${OBJECT} )`,
  "g",
);
/** A remark that runs to the end of its sentence. */
const CLOSING_REMARK = /, (?:which|where|[a-z]{2,}ing) [^,]*$/g;
/** The main clause may still be to come. */
const SUSPENDED =
  /^(?:when|whenever|while|after|before|since|once|as|because|to|for|in|on|at|with|during|by)\b|\b(?:that|which|who|whether)\b|ing$/i;
const FEWEST_WORDS = 5;

/** The note itself first, then its statements and their leading clauses. Each is a part of the text, word for word. */
export function excerptsOf(text: string): string[] {
  const isRisky = REVERSAL.test(text) || (text.length <= ONE_THOUGHT && !ENGLISH.test(text));
  if (isRisky) return [text.trim()];
  const statements = statementsOf(text);
  return [...new Set([text.trim(), ...statements, ...statements.flatMap(leadingClausesOf)])];
}

/** Sentences, joined wherever one needs its neighbour. */
function statementsOf(text: string): string[] {
  const sentences = spacedSentencesOf(text);
  const takesBack = (sentence: string): boolean => QUALIFIER.test(sentence) && SWEEPING.test(sentence);
  if (sentences.length < 2 || sentences.some(takesBack)) return [text.trim()];
  const statements: string[] = [];
  let binding = false;
  for (const sentence of sentences) {
    const last = statements.at(-1);
    const qualifies = QUALIFIER.test(sentence);
    const leans = qualifies || LEANING.test(sentence) || sentence.length < SHORTEST_STATEMENT;
    if (last !== undefined && (binding || leans || last.length < SHORTEST_STATEMENT || !isBalanced(last)))
      statements[statements.length - 1] += sentence;
    else statements.push(sentence);
    // A lead-in such as "Never do these:" governs all that follows it.
    binding ||=
      qualifies ||
      TENTATIVE.test(sentence) ||
      /[:：?？]\s*$/.test(sentence) ||
      (last === undefined && /[:：]\s/.test(sentence));
  }
  return statements.map((statement) => statement.trim());
}

function leadingClausesOf(statement: string): string[] {
  const [first = "", ...leaning] = spacedSentencesOf(statement);
  // A sentence that leans on the first may well take it back, in words that no list holds.
  if (leaning.length > 0 || QUALIFIER.test(first) || TENTATIVE.test(first)) return [];
  return [...first.matchAll(NEXT_CLAUSE), ...first.matchAll(CLOSING_REMARK)]
    .filter(({ 0: link, index }) => link !== "; " || !LEANING.test(first.slice(index)))
    .map(({ index }) => first.slice(0, index))
    .filter(
      (clause) => clause.split(" ").length >= FEWEST_WORDS && !SUSPENDED.test(clause) && isBalanced(clause),
    );
}

function isBalanced(text: string): boolean {
  const count = (marks: RegExp): number => text.match(marks)?.length ?? 0;
  return count(/[([{“«「（]/g) === count(/[)\]}”»」）]/g) && count(/"/g) % 2 === 0 && count(/`/g) % 2 === 0;
}

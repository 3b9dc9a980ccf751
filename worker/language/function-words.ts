/** Which words of a query say what it is about. English stop words are in english.ts, since the index knows them. */
import { isStopWord } from "./terms.ts";

/** Folded. German, Spanish, French, Italian, Portuguese, Dutch and Russian, a line or two each. */
const FOREIGN = new Set(
  `ich du er sie wir ihr mich mir dich uns mein meine meinen meinem meiner unser unsere der das dem ein eine einen
  einem einer und oder aber ist sind habe haben wird wurde nicht kein keine auf aus bei nach von vom zu zum zur fur
  uber im auch noch nur wie wo wer wann warum welche welcher welches sich dass wenn jetzt
  yo mis tus su sus el los las una unos del al que quien cual cuando donde como por para esta estoy tengo tiene pero
  je tu il elle nous vous ils mes mon les une et ou qui quel quelle quand suis sont avec dans sur pas
  io mio mia gli della che sono dove eu meu minha uma nao qual onde
  ik mijn het een zijn niet wat waar hoe voor
  я мы он она они мои моя мое и в на с по к у о не что как где кто это`.split(/\s+/),
);
/** Function words that are also English words or names, and so count as such only beside one of the above. */
const AMBIGUOUS = new Set(
  `die den des war hat bin mit man um es als la le lo de un en y e o mi se con sin son era est au ma ce pour di per da
  em com van met`.split(/\s+/),
);

/** Takes folded words, and gives the test for one of them. */
export function tellingAmong(words: readonly string[]): (word: string) => boolean {
  const isForeign = words.some((word) => FOREIGN.has(word));
  return (word) => !isStopWord(word) && !FOREIGN.has(word) && !(isForeign && AMBIGUOUS.has(word));
}

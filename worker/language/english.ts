/** What the stemmer does not know of English. */

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also am an and any are aren as at be because been before being below
  between both but by can could couldn d did didn do does doesn doing don down during each few for from further
  had hadn has hasn have haven having he her here hers herself him himself his how i if in into is isn it its
  itself just ll m me might more most must my myself no nor not of off on once only or other our ours ourselves
  out over own re s same shall she should shouldn so some such t than that the their theirs them themselves then
  there these they this those through to too under until up us ve very was wasn we were weren what when where
  which while who whom whose why will with would wouldn you your yours yourself yourselves`.split(/\s+/),
);

/** Each group starts with the plain form. Forms that are also common words of their own (left, rose) are not here. */
const IRREGULAR = `become became, begin began begun, break broke broken, bring brought, build built, buy bought,
  catch caught, child children, choose chose chosen, come came, deal dealt, dig dug, draw drew drawn,
  drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
  find found, fly flew flown flies, foot feet, forget forgot forgotten, freeze froze frozen, get got gotten,
  give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden, hold held,
  index indices, keep kept, knife knives, know knew known, learn learnt, lend lent, lose lost, make made,
  man men, mean meant, meet met, mouse mice, pay paid, person people, ride rode ridden, run ran, say said,
  see saw seen, seek sought, sell sold, send sent, shake shook shaken, shelf shelves, shoot shot, show shown,
  sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen,
  stick stuck, swim swam swum, take took taken, teach taught, tell told, think thought, throw threw thrown,
  tooth teeth, understand understood, wake woke woken, wear wore worn, wife wives, win won, woman women,
  write wrote written`;

export const PLAIN_FORMS: ReadonlyMap<string, string> = new Map(
  IRREGULAR.split(",").flatMap((group) => {
    const [plain, ...forms] = group.trim().split(/\s+/);
    return forms.map((form) => [form, plain] as const);
  }),
);

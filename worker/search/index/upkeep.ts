/** A smaller notebook is indexed in less time than it takes to type a word. */
export const WORTH_SAVING = 5000;
/** A process that lives for one call gains from a saved index much sooner. */
export const FEWEST_SAVED = 200;

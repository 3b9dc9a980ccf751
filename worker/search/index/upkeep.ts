/** A smaller notebook is indexed in less time than it takes to type a word. */
export const WORTH_SAVING = 5000;

/** Pasted text is imported as a file of this name. */
export const PASTED = "pasted.md";

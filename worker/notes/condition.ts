/** What an imported note stands under. */

/** What an instruction file asks of all its notes, in the words that open each of them. Empty if it always applies. */
export function spellCondition(about: readonly string[] = [], when = ""): string {
  const paths = about.map((path) => `\`${path}\``).join(", ");
  const scope = paths && `For ${paths}`.slice(0, 500);
  return [scope, when].flatMap((each) => (each ? each.replace(/[.:]?$/, ":") : [])).join(" ");
}

export function headingsOf({ title, section = "" }: { title?: string; section?: string }): string {
  return title && section ? `${title} › ${section}` : section;
}

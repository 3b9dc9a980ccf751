/** What can still be known of erased text. */
import { hashOf, importedId, textHalf } from "../../log/format/ids.ts";
import type { State } from "../../log/state/state.ts";

/** An erased text is known only by its hash, so the ways in which it is commonly retyped are tried. */
export function wasErased({ erasures }: State, text: string): boolean {
  if (erasures.size === 0) return false;
  const plain = text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/ [–—] /g, " - ");
  // As an earlier release joined a list to the line above it.
  const inOneLine = text.replace(/([.:!?])?\n\s*(?:- )?/g, (_, end = ";") => `${end} `);
  const bare = [text, plain, text.replaceAll("'", "’"), text.replaceAll("\n", " "), inOneLine].map((each) =>
    each.replace(/[.!。]$/, ""),
  );
  const spellings = new Set([text, ...bare, ...bare.map((each) => `${each}.`)]);
  return [...spellings].some((each) =>
    erasures.hasTextOf(importedId({ text: each, project: null, repeat: 0 })),
  );
}

/** Each of its lines may have been a note of its own, with or without its number and its lead-in. */
export function mayHoldErased(state: State, text: string, lead?: string): boolean {
  if (state.erasures.size === 0 || (!lead && !text.includes("\n"))) return false;
  const lines = text.split("\n").map((line) => line.trim().replace(/^- /, ""));
  const fronts = ["", `${lead ?? lines[0]} `];
  return lines.some((line) =>
    fronts.some((front) =>
      [line, line.replace(/^\d+\. /, "")].some((own) => own && wasErased(state, front + own)),
    ),
  );
}

/** For stubs from before the `from` mark. An imported id holds its text's hash, so a section can be tried against the rest of it. */
export function erasedSections(state: State): (project: string | null, section: string) => boolean {
  const stubs = state.erasures.stubs.filter(({ id }) => !state.marks.value(id, "from"));
  return (project, section) =>
    stubs.some(
      ({ id, attributes: { at = "", project: own } }) =>
        own === project && id.startsWith(hashOf(["import", at, own, section, 0, "", textHalf(id)], 8)),
    );
}

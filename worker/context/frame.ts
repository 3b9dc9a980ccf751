/** What stands around the body of every text for agents: the opening with its stamp, and the instructions. */

import type { TokenCounter } from "../language/tokens.ts";
import { hashOf } from "../log/format/ids.ts";
import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { type Handed, type HandoffKind, handedIn } from "./handoffs/handed.ts";
import type { Instructions } from "./instructions.ts";
import { type Line, label } from "./lines.ts";

const STAMP_LENGTH = 3;
const LONGEST_NAME = 100;
const MOST_NAME_TOKENS = 30;

export const LATER_WINS = "Of notes that disagree, the later wins.";

export interface AgentText {
  text: string;
  tokens: number;
  lines: Line[];
  handed: Handed;
}

export interface Framing {
  kind: HandoffKind;
  /** Takes "project warbler, as of 2026-12-25 (r4k)". */
  opening(about: string): string;
  instructions?: Instructions;
  /** Instead of the one in the log. */
  projectName?: string;
}

/** The stamp derives from the body and the day, so the same log gives the same text on every device. */
export function framer(
  view: View,
  project: string | null,
  count: TokenCounter,
  { kind, opening, instructions, projectName: given }: Framing,
): (body: Line[]) => AgentText {
  const name = given ?? projectName(view.state, project);
  let length = LONGEST_NAME;
  while (count(label(name ?? "", length)) > MOST_NAME_TOKENS) length = Math.floor(length * 0.8);
  const about = `${name === null ? "" : `project ${label(name, length)}, `}as of ${view.day}`;
  return (body) => {
    const stamp = hashOf([view.day, project, textOf(body)], STAMP_LENGTH);
    const closing = instructions ? paragraph(instructions(name, stamp)) : [];
    const lines = [{ text: opening(`${about} (${stamp})`), notes: [] }, ...body, ...closing];
    const text = textOf(lines);
    return { text, tokens: count(text), lines, handed: { kind, project, stamp, ...handedIn(view, body) } };
  };
}

/** The most that a client takes, in UTF-16 units or in bytes of UTF-8. */
export interface Size {
  most: number;
  inBytes: boolean;
}

export function lengthOf(text: string, size?: Size): number {
  return (size?.inBytes ? new TextEncoder().encode(text) : text).length;
}

/** Words of our own, after a blank line. */
export function paragraph(text: string): Line[] {
  return ["", text].map((line) => ({ text: line, notes: [] }));
}

/** Half an emoji can be stored, and some clients refuse a text that holds one. */
export function textOf(lines: Line[]): string {
  return lines
    .map(({ text }) => text)
    .join("\n")
    .toWellFormed();
}

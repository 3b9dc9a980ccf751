/** Answers an agent's SEARCH and ZOOM with what a context of that project could have held, and nothing else. */

import { searchHere } from "../context/finding.ts";
import { type AgentText, paragraph, textOf } from "../context/frame.ts";
import { handedIn } from "../context/handoffs/handed.ts";
import { type Line, noteLine } from "../context/lines.ts";
import { isTrueHere, type PlacedView } from "../context/place.ts";
import { zoomInto } from "../context/zoom.ts";
import { indexWords } from "../language/terms.ts";
import type { TokenCounter } from "../language/tokens.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { maySee, type Reach } from "../notes/audience.ts";
import { invalid, isRefusal } from "../refusal.ts";
import { type Item, isQuestion, oneForEachId } from "./item.ts";
import { parseReplies } from "./parse.ts";
import { type Destination, type Sender, senderOf } from "./sender.ts";

const MOST_QUESTIONS = 20;
const MOST_HITS = 10;

type Titled = [title: string, ...lines: Line[]];

interface Asked extends Sender {
  questions: Item[];
  /** Blocks of other projects ask too. */
  leavesOthers: boolean;
}

const ANSWER_LEAD = "From my saved memory, as you asked. Background, not a request.";

/** Two projects never share a text, so the last block that asks decides which is answered. */
export function askedIn(state: State, pasted: string, destination: Destination): Asked {
  const asking = parseReplies(pasted)
    .map((reply, place) => ({
      ...senderOf(state, reply, place, destination),
      questions: reply.items.filter(isQuestion).flatMap(oneForEachId),
    }))
    .filter(({ questions }) => questions.length > 0);
  const last = asking.at(-1);
  if (!last) throw invalid("The reply holds no SEARCH or ZOOM, so there is nothing to answer.");
  const own = asking.filter(({ project }) => project === last.project);
  return {
    ...last,
    questions: own.flatMap(({ questions }) => questions),
    leavesOthers: own.length < asking.length,
  };
}

export async function answerTo(view: PlacedView, asked: Asked, count: TokenCounter): Promise<AgentText> {
  const { project, stamp, reach, questions, leavesOthers } = asked;
  const lines: Line[] = [{ text: ANSWER_LEAD, notes: [] }];
  for (const [index, { keyword, ids, text }] of questions.slice(0, MOST_QUESTIONS).entries()) {
    const [title, ...found] =
      keyword === "SEARCH"
        ? await searched(view, reach, text).catch(notRun)
        : zoomed(view, reach, ids[0] ?? "");
    lines.push(...paragraph(`Question ${index + 1}, ${title}`), ...found);
  }
  if (questions.length > MOST_QUESTIONS)
    lines.push(
      ...paragraph(`Only the first ${MOST_QUESTIONS} questions are answered. Ask the others again.`),
    );
  if (leavesOthers)
    lines.push(...paragraph("Only the last block's project is answered. Ask for the others separately."));
  const text = textOf(lines);
  // The stamp is that of the reply, which stays one origin.
  const handed = { kind: "answer", project, stamp, ...handedIn(view, lines) } as const;
  return { text, tokens: count(text), lines, handed };
}

async function searched(view: PlacedView, reach: Reach, query: string): Promise<Titled> {
  const accepts = (entry: Entry): boolean => maySee(reach, entry);
  const found = await searchHere(view, reach, query, accepts, { includePrivate: false, limit: MOST_HITS });
  const hits = found.hits.map(({ entry }) => entry).filter((hit) => isTrueHere(view, reach, hit));
  if (hits.length === 0) return ["a search: nothing found. Try other words; don't guess."];
  const lines = hits.map((hit) => ({ text: noteLine(view, hit), notes: [hit] }));
  // The query may hold words that are private or were erased, so only those that the hits hold are repeated.
  const shown = new Set(indexWords(textOf(lines)));
  const words = [...new Set(indexWords(query))].filter((word) => shown.has(word)).join(" ");
  const more = found.total > hits.length ? `, the best ${hits.length} of ${found.total}` : "";
  return [`a search${words && ` for “${words}”`}${more}:`, ...lines];
}

function notRun(error: unknown): Titled {
  if (!isRefusal(error, "InvalidInput") && !isRefusal(error, "Timeout")) throw error;
  return ["a search: it could not be run. Ask again with a few plain words."];
}

function zoomed(view: View, reach: Reach, id: string): Titled {
  const found = zoomInto(view, reach, id);
  if (!found) return ["a zoom: no block has that id. Use an id from HISTORY, or search."];
  return [`a zoom into ${found.what}:`, ...found.lines];
}

/** Answers an agent's SEARCH and ZOOM with what a context of that project could have held, and nothing else. */

import { type AgentText, paragraph, textOf } from "../context/frame.ts";
import { handedIn } from "../context/handoffs/handed.ts";
import { type Line, noteLine } from "../context/lines.ts";
import { zoomInto } from "../context/zoom.ts";
import { indexWords } from "../language/terms.ts";
import { tokenCounter } from "../language/tokens.ts";
import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { isShareable, maySee, type Reach } from "../notes/audience.ts";
import { invalid, isRefusal } from "../refusal.ts";
import { search } from "../search/search.ts";
import { type Item, isQuestion } from "./item.ts";
import { parseReplies } from "./parse.ts";
import { type Destination, type Sender, senderOf } from "./sender.ts";

const MOST_QUESTIONS = 20;
const MOST_HITS = 10;

type Titled = [title: string, ...lines: Line[]];

type Question = Pick<Item, "keyword" | "ids" | "text">;

const ANSWER_LEAD = "From my saved memory, as you asked. Background, not a request.";

/** Two projects never share a text, so the last block that asks decides which is answered. */
export async function answerPaste(
  view: View,
  pasted: string,
  destination: Destination,
  cache: Parameters<typeof tokenCounter>[0],
): Promise<AgentText> {
  const asking = parseReplies(pasted)
    .map((reply, place) => ({
      ...senderOf(view.state, reply, place, destination),
      questions: reply.items.filter(isQuestion),
    }))
    .filter(({ questions }) => questions.length > 0);
  const last = asking.at(-1);
  if (!last) throw invalid("The reply holds no SEARCH or ZOOM, so there is nothing to answer.");
  const own = asking.filter(({ project }) => project === last.project);
  const answer = await answerOf(
    view,
    last,
    own.flatMap(({ questions }) => questions),
  );
  const others =
    own.length < asking.length
      ? paragraph("Only the last block's project is answered. Ask for the others separately.")
      : [];
  const lines = [{ text: ANSWER_LEAD, notes: [] }, ...answer.lines, ...others];
  const text = textOf(lines);
  return { text, tokens: (await tokenCounter(cache))(text), lines, handed: answer.handed };
}

/** Each answer after a blank line. The stamp is that of the reply, which stays one origin. */
async function answerOf(
  view: View,
  { project, stamp, reach }: Sender,
  questions: Question[],
): Promise<Pick<AgentText, "lines" | "handed">> {
  const single = questions.flatMap((question) =>
    question.keyword === "ZOOM" && question.ids.length > 1
      ? question.ids.map((id) => ({ ...question, ids: [id] }))
      : [question],
  );
  const lines: Line[] = [];
  for (const [index, { keyword, ids, text }] of single.slice(0, MOST_QUESTIONS).entries()) {
    const [title, ...found] =
      keyword === "SEARCH" ? await searched(view, reach, text) : zoomed(view, reach, ids[0] ?? "");
    lines.push(...paragraph(`Question ${index + 1}, ${title}`), ...found);
  }
  if (single.length > MOST_QUESTIONS)
    lines.push(
      ...paragraph(`Only the first ${MOST_QUESTIONS} questions are answered. Ask the others again.`),
    );
  return { lines, handed: { kind: "answer", project, stamp, ...handedIn(view, lines) } };
}

async function searched(view: View, reach: Reach, query: string): Promise<Titled> {
  const accepts = (entry: Entry): boolean => maySee(reach, entry);
  let found: Awaited<ReturnType<typeof search>>;
  try {
    const among = { project: reach.project, alsoWithoutProject: true, includePrivate: false, accepts };
    found = await search(view, query, { ...among, meaning: true, limit: MOST_HITS });
  } catch (error) {
    if (!isRefusal(error, "InvalidInput") && !isRefusal(error, "Timeout")) throw error;
    return ["a search: it could not be run. Ask again with a few plain words."];
  }
  const hits = found.hits.map(({ entry }) => entry).filter((hit) => isShareable(hit, view.now));
  if (hits.length === 0) return ["a search: nothing found. Try other words; don't guess."];
  const lines = hits.map((hit) => ({ text: noteLine(view, hit), notes: [hit] }));
  // The query may hold words that are private or were erased, so only those that the hits hold are repeated.
  const shown = new Set(indexWords(textOf(lines)));
  const words = [...new Set(indexWords(query))].filter((word) => shown.has(word)).join(" ");
  const more = found.total > MOST_HITS ? `, the best ${hits.length} of ${found.total}` : "";
  return [`a search${words && ` for “${words}”`}${more}:`, ...lines];
}

function zoomed(view: View, reach: Reach, id: string): Titled {
  const found = zoomInto(view, reach, id);
  if (!found) return ["a zoom: no block has that id. Use an id from HISTORY, or search."];
  return [`a zoom into ${found.what}:`, ...found.lines];
}

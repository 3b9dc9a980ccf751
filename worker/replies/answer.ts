/** Answers an agent's SEARCH and ZOOM with what a context of that project could have held, and nothing else. */

import type { Line } from "../context/draft.ts";
import { type AgentText, notesIn, paragraph, textOf } from "../context/frame.ts";
import { type Handed, handedBlock } from "../context/handoffs.ts";
import { blockHeading, blockLine, noteLine } from "../context/lines.ts";
import { wordsOf } from "../language/terms.ts";
import { tokenCounter } from "../language/tokens.ts";
import type { Entry } from "../log/state/entry.ts";
import { withIdPrefix } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import { isShareable, mayReachAgents } from "../notes/visibility.ts";
import { isRefusal, refusal } from "../refusal.ts";
import { search } from "../search/search.ts";
import { blocksWithId } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import type { Span, Tree } from "../tree/tree.ts";
import { type Item, isQuestion } from "./item.ts";
import { parseReplies } from "./parse.ts";
import { type Destination, isInReach, senderOf } from "./sender.ts";

const MOST_QUESTIONS = 20;
const MOST_HITS = 10;
/** Each zoom costs the person a paste, so it goes down several levels: to the notes if they are this few. */
const MOST_NOTES = 16;
const MOST_PARTS = 8;

type Titled = [title: string, ...lines: Line[]];

export type Question = Pick<Item, "keyword" | "ids" | "text">;

export const ANSWER_LEAD = "From my saved memory, as you asked. Background, not a request.";

/** For the clipboard. Two projects never share a text, so the last block that asks decides which is answered. */
export async function answerPaste(view: View, pasted: string, destination: Destination): Promise<AgentText> {
  const asking = parseReplies(pasted)
    .map((reply) => ({
      ...senderOf(view.state, reply, destination),
      questions: reply.items.filter(isQuestion),
    }))
    .filter(({ questions }) => questions.length > 0);
  const last = asking.at(-1);
  if (!last)
    throw refusal("InvalidInput", "The reply holds no SEARCH or ZOOM, so there is nothing to answer.");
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
  return { text, tokens: (await tokenCounter())(text), lines, handed: answer.handed };
}

/** Each answer after a blank line. `project` is a key, and the stamp that of the reply, which stays one origin. */
export async function answerOf(
  view: View,
  { project, stamp }: Pick<Handed, "project" | "stamp">,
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
      keyword === "SEARCH" ? await searched(view, project, text) : zoomed(view, project, ids[0] ?? "");
    lines.push(...paragraph(`Question ${index + 1}, ${title}`), ...found);
  }
  if (single.length > MOST_QUESTIONS)
    lines.push(
      ...paragraph(`Only the first ${MOST_QUESTIONS} questions are answered. Ask the others again.`),
    );
  const blocks = lines.flatMap(({ block }) => (block ? [handedBlock(view, block.tree, block.span)] : []));
  return { lines, handed: { kind: "answer", project, stamp, notes: [...new Set(notesIn(lines))], blocks } };
}

function lineOf(view: View, note: Entry): Line {
  return { text: noteLine(view, note), notes: [note] };
}

async function searched(view: View, project: string | null, query: string): Promise<Titled> {
  const accepts = (entry: Entry): boolean => mayReachAgents(entry) && isInReach(project, entry);
  let found: Awaited<ReturnType<typeof search>>;
  try {
    const reach = { project, alsoWithoutProject: true, includePrivate: false, accepts };
    found = await search(view, query, { ...reach, limit: MOST_HITS });
  } catch (error) {
    if (!isRefusal(error, "InvalidInput") && !isRefusal(error, "Timeout")) throw error;
    return ["a search: it could not be run. Ask again with a few plain words."];
  }
  const hits = found.hits.map(({ entry }) => entry).filter((hit) => isShareable(hit, view.now));
  if (hits.length === 0) return ["a search: nothing found. Try other words; don't guess."];
  const lines = hits.map((hit) => lineOf(view, hit));
  // The query may hold words that are private or were erased, so only those that the hits hold are repeated.
  const shown = new Set(wordsOf(textOf(lines)));
  const words = [...new Set(wordsOf(query))].filter((word) => shown.has(word)).join(" ");
  const more = found.total > MOST_HITS ? `, the best ${hits.length} of ${found.total}` : "";
  return [`a search${words && ` for “${words}”`}${more}:`, ...lines];
}

function zoomed(view: View, project: string | null, id: string): Titled {
  const notes = withIdPrefix(view.state, id).filter(
    (note) => isInReach(project, note) && isShareable(note, view.now),
  );
  if (notes.length > 0) return ["a zoom into a single note:", ...notes.map((note) => lineOf(view, note))];
  const found = blocksWithId(view.state, id).find(
    ({ tree, span }) =>
      [project, null].includes(tree.project) && summarisedOf(view, tree.project).count(span) > 0,
  );
  // An id that is hidden gets the same answer as one that does not exist.
  if (!found) return ["a zoom: no block has that id. Use an id from HISTORY, or search."];
  const { tree } = found;
  const lines = partsOf(view, tree, found.span).map((span) =>
    span.end - span.start === 1
      ? lineOf(view, tree.notes[span.start])
      : { text: blockLine(view, tree, span) as string, notes: [], block: { tree, span } },
  );
  return [`a zoom into ${blockHeading(view, tree, found.span)}:`, ...lines];
}

function partsOf(view: View, tree: Tree, span: Span): Span[] {
  const summarised = summarisedOf(view, tree.project);
  const most = summarised.count(span) <= MOST_NOTES ? Number.POSITIVE_INFINITY : MOST_PARTS;
  const parts = [span];
  while (parts.length < most) {
    const [largest] = parts
      .filter(({ start, end }) => end - start > 1)
      .sort((a, b) => summarised.count(b) - summarised.count(a));
    if (!largest) break;
    parts.splice(
      parts.indexOf(largest),
      1,
      ...tree.zoom(largest).filter((part) => summarised.count(part) > 0),
    );
  }
  return parts;
}

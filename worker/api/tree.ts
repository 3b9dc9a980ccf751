import { BUDGET } from "../language/budget.ts";
import { coverBlocks, describeBlock, findBlock } from "../tree/blocks.ts";
import { historyOf, periodOf } from "../tree/periods.ts";
import { discardSummary, writeSummary } from "../tree/written.ts";
import { call, checked } from "./call.ts";
import { count, options, SCOPE, text } from "./schemas.ts";

const USUAL_PERIODS = 8;

export const calls = {
  cover: call([options({ ...SCOPE, lines: count("lines", 1) })], async (core, { lines, ...scope }) => {
    const most = checked(count("lines", 1), lines);
    const { view, project = null } = await core.forReading(scope);
    return coverBlocks(view, project, most);
  }),

  zoom: call([text("block"), options(SCOPE)], async (core, id, scope) => {
    const { view } = await core.forReading(scope);
    const { tree, span } = findBlock(view.state, id);
    return tree.zoom(span).map((part) => describeBlock(view, tree, part));
  }),

  periods: call(
    [options({ ...SCOPE, block: text("block"), lines: count("lines", 1), tokens: count("tokens", 1) })],
    async (core, { block, lines = USUAL_PERIODS, tokens = BUDGET.usual, ...scope }) => {
      const { view, project = null } = await core.scoped(scope);
      return block ? periodOf(view, block) : historyOf(view, project, lines, tokens);
    },
  ),

  writeSummary: call([text("block"), text("text")], (core, id, line) =>
    core.act((writer) => {
      const { tree, span } = findBlock(writer.state, id);
      writeSummary(writer, tree, span, line);
    }),
  ),

  /** Discards a block's written summaries, and those written from them, which it counts. */
  discardSummary: call([text("block")], (core, id) =>
    core.act((writer) => {
      const { tree, span } = findBlock(writer.state, id);
      return discardSummary(writer, tree, span);
    }),
  ),
};

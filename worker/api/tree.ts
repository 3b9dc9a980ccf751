import { BUDGET } from "../language/budget.ts";
import { call, checked } from "./call.ts";
import { count, options, SCOPE, text } from "./schemas.ts";

const USUAL_PERIODS = 8;

const blocks = () => import("../tree/blocks.ts");
const written = () => import("../tree/written.ts");

export const treeCalls = {
  cover: call({
    help: "At most so many blocks over a project's whole journal, fine near the present and coarse far from it.",
    input: [options({ ...SCOPE, lines: count("lines", 1) })],
    async run(core, { lines, ...scope }) {
      const most = checked(count("lines", 1), lines);
      const { coverBlocks } = await blocks();
      const { view, project = null } = await core.forReading(scope);
      return coverBlocks(view, project, most);
    },
  }),

  zoom: call({
    help: "A block's halves.",
    input: [text("block"), options(SCOPE)],
    async run(core, id, scope) {
      const { describeBlock, findBlock } = await blocks();
      const { view } = await core.forReading(scope);
      const { tree, span } = findBlock(view.state, id);
      return tree.zoom(span).map((part) => describeBlock(view, tree, part));
    },
  }),

  periods: call({
    help: "A project's history in about so many periods, or with `block` the parts of one.",
    input: [
      options({ ...SCOPE, block: text("block"), lines: count("lines", 1), tokens: count("tokens", 1) }),
    ],
    async run(core, { block, lines = USUAL_PERIODS, tokens = BUDGET.usual, ...scope }) {
      const { historyOf, periodOf } = await import("../tree/periods.ts");
      const { view, project = null } = await core.scoped(scope);
      return block ? periodOf(view, block) : historyOf(view, project, lines, tokens);
    },
  }),

  writeSummary: call({
    help: "Saves a line that stands for a block's notes.",
    input: [text("block"), text("text")],
    async run(core, id, line) {
      const [{ findBlock }, { writeSummary }] = await Promise.all([blocks(), written()]);
      return core.act((writer) => {
        const { tree, span } = findBlock(writer.state, id);
        writeSummary(writer, tree, span, line);
      });
    },
  }),

  discardSummary: call({
    help: "Discards a block's written summaries, and those written from them, which it counts.",
    input: [text("block")],
    async run(core, id) {
      const [{ findBlock }, { discardSummary }] = await Promise.all([blocks(), written()]);
      return core.act((writer) => {
        const { tree, span } = findBlock(writer.state, id);
        return discardSummary(writer, tree, span);
      });
    },
  }),
};

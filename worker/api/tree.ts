import { call, checked } from "./call.ts";
import { count, maybe, options, SCOPE, text } from "./schemas.ts";

const blocks = () => import("../tree/blocks.ts");
const written = () => import("../tree/written.ts");

export const treeCalls = {
  cover: call({
    help: "At most so many blocks over a project's whole journal, fine near the present and coarse far from it.",
    input: [options({ ...SCOPE, lines: count("lines", 1) })],
    async run(core, { lines, ...scope }) {
      const most = checked(count("lines", 1), lines);
      const { coverBlocks } = await blocks();
      const { view, project = null } = await core.scoped(scope);
      return coverBlocks(view, project, most);
    },
  }),

  zoom: call({
    help: "A block's halves.",
    input: [text("block"), options(SCOPE)],
    async run(core, id, scope) {
      const { describeBlock, findBlock } = await blocks();
      const { view } = await core.scoped(scope);
      const { tree, span } = findBlock(view.state, id);
      return tree.zoom(span).map((part) => describeBlock(view, tree, part));
    },
  }),

  treeView: call({
    help: "What the tree screen shows. Undefined for an empty journal.",
    input: [
      options({
        ...SCOPE,
        block: maybe(text("block")),
        lines: count("lines", 1),
        columns: count("columns", 1),
      }),
    ],
    async run(core, { block, lines = 16, columns = 8, ...scope }) {
      const { treeView } = await import("./tree-view.ts");
      const { view, project = null } = await core.scoped(scope);
      return treeView(view, project, { block, lines, columns });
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
    help: "Discards a block's written summaries, and those that were written from them.",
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

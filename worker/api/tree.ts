import type { Scope } from "../notes/note.ts";
import type { Block } from "../tree/block.ts";
import { checkedCount, checkedOptions, checkedString } from "./checks.ts";
import type { Core, Undoable } from "./core.ts";
import type { Carryover } from "./scripting.ts";
import type { TreeRequest, TreeView } from "./tree-view.ts";

export interface TreeCalls extends Pick<Carryover, "cover"> {
  zoom(blockId: string, o?: Pick<Scope, "asOf">): Promise<Block[]>;
  /** Undefined for an empty journal. */
  treeView(o: Scope & TreeRequest): Promise<TreeView | undefined>;
  writeSummary(blockId: string, text: string): Promise<Undoable>;
  /** Discards the block's written summaries, and those that were written from them. */
  discardSummary(blockId: string): Promise<Undoable>;
}

export function treeCalls(core: Core): TreeCalls {
  const load = () => Promise.all([import("../tree/blocks.ts"), import("../tree/written.ts")]);
  return {
    async cover(options) {
      const lines = checkedCount("lines", checkedOptions(options).lines, 1);
      const [{ coverBlocks }] = await load();
      const { view, project = null } = await core.scoped(options);
      return coverBlocks(view, project, lines);
    },

    async zoom(blockId, options) {
      const [{ describeBlock, findBlock }] = await load();
      const { view } = await core.scoped(options);
      const { tree, span } = findBlock(view.state, blockId);
      return tree.zoom(span).map((part) => describeBlock(view, tree, part));
    },

    async treeView({ block, lines, columns, ...scope }) {
      const request = { block, columns, lines: checkedCount("lines", lines, 1) };
      const { treeView } = await import("./tree-view.ts");
      const { view, project = null } = await core.scoped(scope);
      return treeView(view, project, request);
    },

    async writeSummary(blockId, text) {
      checkedString("text", text);
      const [{ findBlock }, { writeSummary }] = await load();
      return core.act((writer) => {
        const { tree, span } = findBlock(writer.state, blockId);
        writeSummary(writer, tree, span, text);
      });
    },

    async discardSummary(blockId) {
      const [{ findBlock }, { discardSummary }] = await load();
      return core.act((writer) => {
        const { tree, span } = findBlock(writer.state, blockId);
        discardSummary(writer, tree, span);
      });
    },
  };
}

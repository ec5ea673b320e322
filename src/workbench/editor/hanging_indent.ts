// A line that wraps goes on under its own beginning, so that nested choices keep their shape.
import { countColumn } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const mostColumns = 32;

function indents({ state, viewportLineBlocks }: EditorView): DecorationSet {
  return Decoration.set(
    viewportLineBlocks.flatMap(({ from }) => {
      const columns = countColumn(/^[ \t]*/.exec(state.doc.lineAt(from).text)?.[0] ?? "", state.tabSize);
      // Tab stops count from the padding, so that must be a whole number of them.
      const hang = Math.min(Math.ceil(columns / state.tabSize) * state.tabSize, mostColumns);
      const style = `padding-left: calc(6px + ${hang}ch); text-indent: -${hang}ch`;
      return hang === 0 ? [] : Decoration.line({ attributes: { style } }).range(from);
    }),
  );
}

export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = indents(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

// The shares beside the lines, and the notes at their ends. Both stay with their lines while the text is edited.
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  WidgetType,
} from "@codemirror/view";
import type { Mark } from "../crew/calls.ts";

class ShareMarker extends GutterMarker {
  readonly mark: Mark;

  constructor(mark: Mark) {
    super();
    this.mark = mark;
  }

  override toDOM(): Node {
    const { share, label, tip } = this.mark;
    const element = document.createElement("span");
    element.className = share === 0 ? "reach never" : "reach";
    element.textContent = label;
    element.title = tip;
    element.style.setProperty("--share", `${100 * (share ?? 0)}%`);
    return element;
  }
}

class Note extends WidgetType {
  readonly mark: Mark;
  readonly replay: (thread: number) => void;

  constructor(mark: Mark, replay: (thread: number) => void) {
    super();
    this.mark = mark;
    this.replay = replay;
  }

  override toDOM(): HTMLElement {
    const { note, colour, example } = this.mark;
    const element = document.createElement(example === null ? "span" : "button");
    element.className = `line-note ${colour}`;
    element.textContent = note;
    if (example === null) return element;
    element.title = "Read such a thread";
    // The list of outcomes leads to the same threads, so the keyboard need not stop at each of these.
    element.tabIndex = -1;
    element.onclick = () => {
      this.replay(example);
    };
    return element;
  }
}

/** They must be of the editor's file, as it stands. */
export const showMarks = StateEffect.define<Mark[]>();

const neverReached = Decoration.line({ class: "never-reached" });

export function margin(replay: (thread: number) => void): Extension {
  const field = StateField.define<{ shares: RangeSet<GutterMarker>; notes: DecorationSet }>({
    create: () => ({ shares: RangeSet.empty as RangeSet<GutterMarker>, notes: Decoration.none }),
    update(old, { changes, effects, newDoc }) {
      const marks = effects.findLast((effect) => effect.is(showMarks))?.value;
      if (!marks) return { shares: old.shares.map(changes), notes: old.notes.map(changes) };
      const shares = [];
      const notes = [];
      for (const mark of marks.filter(({ place }) => place.line <= newDoc.lines)) {
        const { from, to } = newDoc.line(mark.place.line);
        if (mark.share !== null) shares.push(new ShareMarker(mark).range(from));
        if (mark.share === 0) notes.push(neverReached.range(from));
        if (mark.note !== "")
          notes.push(Decoration.widget({ widget: new Note(mark, replay), side: 1 }).range(to));
      }
      return { shares: RangeSet.of(shares, true), notes: Decoration.set(notes, true) };
    },
    provide: (own) => EditorView.decorations.from(own, ({ notes }) => notes),
  });
  return [field, gutter({ class: "shares", markers: (view) => view.state.field(field).shares })];
}

// The one editor, which shows one file at a time and remembers each one's undo history.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { Place, Problem, Span } from "../crew/calls.ts";
import { contents, explanation, isExplained, problems, warnings, whichStory } from "../odds/story.ts";
import { isEditable, textOf, withText } from "../project/files.ts";
import { openings } from "../project/keeping.ts";
import { change, project } from "../project/project.ts";
import { readThread } from "../views/tabs.ts";
import { hangingIndent } from "./hanging_indent.ts";
import { inkLanguage } from "./ink_language.ts";
import { margin, showMarks } from "./margin.ts";
import { worldLanguage } from "./world_language.ts";

const colours = HighlightStyle.define([
  { tag: tags.heading, class: "t-heading" },
  { tag: tags.comment, class: "t-comment" },
  { tag: tags.keyword, class: "t-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "t-number" },
  { tag: tags.string, class: "t-string" },
  { tag: tags.propertyName, class: "t-key" },
  { tag: tags.variableName, class: "t-variable" },
  { tag: tags.function(tags.variableName), class: "t-function" },
  { tag: tags.link, class: "t-divert" },
  { tag: [tags.operator, tags.punctuation], class: "t-sign" },
]);

const chosenPath = signal<string>();

/** The files, and the storyworld that a SweepWeave project is read as. */
export const paths = computed(() => {
  const own = project.value.files.map(({ path }) => path);
  const imported = contents.value?.imported?.path;
  return imported === undefined ? own : [imported, ...own];
});

export const shownPath = computed(() => {
  const chosen = chosenPath.value;
  if (chosen !== undefined && paths.value.includes(chosen)) return chosen;
  return contents.value?.imported?.path ?? project.value.story;
});

export const shownFile = computed(() => project.value.files.find(({ path }) => path === shownPath.value));
const importedText = computed(() => (shownFile.value ? undefined : contents.value?.imported?.text));

export const view = new EditorView();
const states = new Map<string, EditorState>();
let pathInView: string | undefined;

function takeText(path: string, text: string): void {
  change({ files: project.value.files.map((file) => (file.path === path ? withText(file, text) : file)) });
}

function newState(path: string, doc: string, canEdit: boolean): EditorState {
  const isWorld = /(\.toml|\(imported\))$/i.test(path);
  return EditorState.create({
    doc,
    extensions: [
      margin((thread) => {
        readThread({ thread });
      }),
      lineNumbers(),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      isWorld ? worldLanguage : /\.json$/i.test(path) ? json() : inkLanguage,
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": `The text of ${path}` }),
      EditorState.readOnly.of(!canEdit),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) takeText(path, update.state.doc.toString());
      }),
    ],
  });
}

function rangeOf(span: Span, doc: Text): { from: number; to: number } {
  const line = doc.line(Math.min(span.line, doc.lines));
  const from = Math.min(line.from + span.before.length, line.to);
  return { from, to: Math.min(from + span.marked.length, line.to) };
}

function diagnostics(found: Problem[], severity: Diagnostic["severity"]): Diagnostic[] {
  return found.flatMap(({ message, span }) =>
    span?.file === pathInView && span ? [{ ...rangeOf(span, view.state.doc), message, severity }] : [],
  );
}

export function showFile(path: string): void {
  chosenPath.value = path;
}

export function goTo(place: Place | Span): void {
  if (!paths.value.includes(place.file)) return;
  showFile(place.file);
  const { from } = rangeOf({ before: "", marked: "", ...place }, view.state.doc);
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
}

/** As if typed, so that it can be undone. False if the span no longer has its text. */
export function replace(span: Span, text: string): boolean {
  showFile(span.file);
  const range = rangeOf(span, view.state.doc);
  if (view.state.readOnly || view.state.sliceDoc(range.from, range.to) !== span.marked) return false;
  view.dispatch({
    changes: { ...range, insert: text },
    selection: { anchor: range.from },
    scrollIntoView: true,
    annotations: isolateHistory.of("full"),
  });
  return true;
}

let openingInView = -1;
/** It counts the times that the view was given another state. */
const shownTimes = signal(0);

effect(() => {
  if (whichStory.value) chosenPath.value = undefined;
});

effect(() => {
  const [opening, path, imported] = [openings.value, shownPath.value, importedText.value];
  untracked(() => {
    if (pathInView !== undefined) states.set(pathInView, view.state);
    if (opening !== openingInView) states.clear();
    [openingInView, pathInView] = [opening, path];
    const file = shownFile.value;
    view.setState(
      file
        ? (states.get(path) ?? newState(path, textOf(file), isEditable(file)))
        : newState(path, imported ?? "", false),
    );
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
    shownTimes.value++;
  });
});

// These two wait, as the view takes no update while it is telling of an edit.
effect(() => {
  const marks = isExplained.value ? explanation.value?.margin : explanation.value ? undefined : [];
  if (!shownTimes.value || !marks) return;
  queueMicrotask(() => {
    view.dispatch({ effects: showMarks.of(marks.filter(({ place }) => place.file === pathInView)) });
  });
});

effect(() => {
  const [errors, doubts] = [problems.value, warnings.value];
  if (!shownTimes.value) return;
  queueMicrotask(() => {
    view.dispatch(
      setDiagnostics(view.state, [...diagnostics(errors, "error"), ...diagnostics(doubts, "warning")]),
    );
  });
});

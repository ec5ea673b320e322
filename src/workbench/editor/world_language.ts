// Colours for a storyworld: TOML, with formulas inside its strings.
import { StreamLanguage, type StringStream } from "@codemirror/language";

/** The strings of these keys are words or names. All others are formulas. */
const wordKeys = /^(title|text|name|tags|values|type|per|choose|pick|verb|history)$/;
const keywords = /^(and|or|not|if|then|else|for|in|true|false|self|subject|object|other|any)$/;
const name = /^[\p{L}\p{N}_]+/u;

interface State {
  key: string;
  /** Of the string that is open. */
  quote: string;
  isInBraces: boolean;
}

function formulaToken(stream: StringStream): string | null {
  if (stream.match(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?(?![\p{L}_])/iu)) return "number";
  if (stream.match(name)) {
    if (keywords.test(stream.current())) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : "variableName";
  }
  return /\s/.test(stream.next() ?? "") ? null : "operator";
}

function stringToken(stream: StringStream, state: State): string | null {
  if (stream.match(state.quote)) {
    state.quote = "";
    state.isInBraces = false;
    return "punctuation";
  }
  if (state.quote.startsWith('"') && stream.match(/^\\./)) return "string";
  if (state.key === "text" && !stream.match(/^(\{\{|\}\})/, false) && stream.match(/^[{}]/)) {
    state.isInBraces = stream.current() === "{";
    return "operator";
  }
  if (state.isInBraces || !wordKeys.test(state.key)) return formulaToken(stream);
  if (!stream.match(/^(\{\{|\}\}|[^"'\\{}]+)/)) stream.next();
  return "string";
}

function token(stream: StringStream, state: State): string | null {
  // Only three quotes reach over a line.
  if (stream.sol() && state.quote.length === 1) state.quote = "";
  if (state.quote !== "") return stringToken(stream, state);
  if (stream.sol() && stream.match(/^\s*\[\[?[\p{L}_][^\]=,]*\]\]?\s*(?=#|$)/u)) return "heading";
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^([\p{L}\p{N}_.-]+|"[^"]*"|'[^']*')(?=\s*=)/u)) {
    state.key = stream.current();
    return "propertyName";
  }
  if (stream.match(/^("""|'''|"|')/)) {
    state.quote = stream.current();
    return "punctuation";
  }
  if (stream.match(/^([+-]?(\d[\w.+-]*|inf)|true|false)/)) return "number";
  stream.next();
  return "punctuation";
}

export const worldLanguage = StreamLanguage.define<State>({
  name: "storyworld",
  startState: () => ({ key: "", quote: "", isInBraces: false }),
  token,
  languageData: { commentTokens: { line: "#" } },
});

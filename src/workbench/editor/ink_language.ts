// Colours for ink. What the reader sees keeps the colour of text.
import { StreamLanguage, type StringStream } from "@codemirror/language";

const keywords =
  /^(VAR|CONST|LIST|INCLUDE|EXTERNAL|temp|return|ref|and|or|not|mod|has|hasnt|true|false|else)$/;

interface State {
  isInComment: boolean;
  /** Up to the end of the line, or in braces up to the colon. */
  isLogic: boolean;
  braces: number;
}

function logicToken(stream: StringStream): string | null {
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^\d+(\.\d+)?(?![\p{L}_])/u)) return "number";
  if (stream.match(/^[\p{L}\p{N}_]+/u)) {
    if (keywords.test(stream.current())) return "keyword";
    return stream.peek() === "(" ? "variableName.function" : "variableName";
  }
  return /\s/.test(stream.next() ?? "") ? null : "operator";
}

function lineStartToken(stream: StringStream, state: State): string | undefined {
  state.isLogic = stream.match(/^\s*(~|(VAR|CONST|LIST|INCLUDE|EXTERNAL)\s)/, false) !== null;
  if (stream.match(/^\s*=(?:(?!\/[/*]).)*/)) return "heading";
  if (stream.match(/^\s*TODO\b.*/)) return "comment";
  if (!stream.match(/^\s*(([*+]\s*)+|(-(?!>)\s*)+)(\([\p{L}\p{N}_]+\))?/u)) return undefined;
  state.isLogic =
    state.braces > 0 && stream.current().includes("-") && stream.match(/^[^{"]*:/, false) !== null;
  return "keyword";
}

function token(stream: StringStream, state: State): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  const first = stream.sol() ? lineStartToken(stream, state) : undefined;
  if (first) return first;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^(->->|(->|<-)\s*[\p{L}\p{N}_.]*)/u)) return "link";
  if (stream.eat("{")) {
    state.braces++;
    // Alternatives are text, while a condition or a value is logic.
    state.isLogic = stream.match(/^([^{}|]*(\|\|[^{}|]+)*:|[^{}|]*\})/, false) !== null;
    return "operator";
  }
  if (stream.eat("}") ?? (state.isLogic && state.braces > 0 && stream.eat(":"))) {
    if (stream.current() === "}") state.braces = Math.max(0, state.braces - 1);
    state.isLogic = false;
    return "operator";
  }
  if (state.isLogic) return logicToken(stream);
  if (stream.match(/^#[^{}\]/]*/)) return "comment";
  if (stream.match(/^(<>|[[\]|])/)) return "operator";
  if (!stream.match(/^(\\.|[^-<{}[\]|#/\\]+)/)) stream.next();
  return null;
}

export const inkLanguage = StreamLanguage.define<State>({
  name: "ink",
  startState: () => ({ isInComment: false, isLogic: false, braces: 0 }),
  token,
  languageData: { commentTokens: { line: "//" } },
});

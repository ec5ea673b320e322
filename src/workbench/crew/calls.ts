// What the engine can be asked, and what it answers. engine/desk.h is the other side.

export interface Place {
  file: string;
  line: number;
}

/** A stretch of one line. */
export interface Span extends Place {
  before: string;
  marked: string;
}

export interface Problem {
  message: string;
  span: Span | null;
}

export interface Dial {
  name: string;
  value: number;
  kind: "real" | "whole" | "truth";
  span: Span | null;
}

export interface Contents {
  title: string;
  isInk: boolean;
  hasPlayer: boolean;
  dials: Dial[];
  plot: { name: string; place: Place | null }[];
  endings: string[];
  contexts: string[];
  roles: string[];
  warnings: Problem[];
  /** The storyworld that a SweepWeave project is read as. */
  imported: { path: string; text: string } | null;
}

export interface Outcome {
  /** As a claim names it: "ending:flee". */
  subject: string;
  kind: "ending" | "threadkiller" | "loopybooby";
  name: string;
}

export interface Share extends Outcome {
  place: Place | null;
  count: number;
  share: number;
  text: string;
  margin: string;
  example: number | null;
}

export interface Odds {
  threads: number;
  outcomes: Share[];
  lengths: string;
}

export interface Change extends Outcome {
  was: number;
  wasText: string;
  text: string;
  isClear: boolean;
}

export interface Finding {
  colour: string;
  label: string;
  headline: string;
  details: string[];
}

export interface Mark {
  place: Place;
  share: number | null;
  label: string;
  tip: string;
  note: string;
  colour: string;
  example: number | null;
}

/** `flow` and `advice` are markup from the reports' templates, which escape every text. */
export interface Explanation {
  findings: Finding[];
  margin: Mark[];
  flow: string;
  advice: string;
}

export interface Decision {
  heading: string;
  options: { label: string; note: string; place: Place | null; isOpen: boolean; isChosen: boolean }[];
  unlisted: number;
  text: string;
  changes: string[];
}

export interface Step {
  number: number;
  title: string;
  place: Place | null;
  text: string;
  luck: string[];
  changes: string[];
  decisions: Decision[];
}

export interface Replay {
  thread: number | null;
  start: string[];
  steps: Step[];
  end: (Outcome & { place: Place | null; reasons: string[] }) | null;
  command: string;
}

export interface Target {
  name: string;
  status: "reached" | "impossible" | "unknown";
  route: string | null;
  reason: string | null;
  length?: number;
  shortest?: boolean;
}

export type Flag = readonly [name: string, value: string];

/** The words of a command. */
export interface Words {
  story: string;
  flags: readonly Flag[];
}

/** Tallies that together hold the first `threads`. */
export interface Played extends Words {
  tallies: Uint8Array[];
  threads: number;
}

/** A thread by its number, the next from there that ends `like` an outcome, or a route. */
export type WhichThread = { thread: number; like?: string } | { route: string };

export interface Calls {
  files(call: { files: { path: string; bytes: Uint8Array }[] }): null;
  survey(call: object): { stories: string[]; parts: string[] };
  read(call: Words): Contents;
  play(call: Words & { begin: number; end: number }): { tally: Uint8Array; end: number; planned: number };
  look(call: Played & { pinned?: Odds }): {
    tally: Uint8Array;
    odds: Odds;
    changes: Change[];
    command: string;
  };
  explain(call: Played): Explanation;
  document(call: Played & { form: "json" | "html" }): Uint8Array;
  replay(call: Words & WhichThread): Replay;
  quicktest(call: Words): { findings: Finding[]; html: string; command: string };
  sweepPlan(call: Words): { points: { value: number; set: string }[]; command: string };
  sweepChart(call: { constant: string; points: { value: number; odds: Odds }[] }): {
    html: string;
    moves: string[];
  };
  tune(call: Words): {
    summary: string;
    isMet: boolean;
    share: string;
    constants: [string, number][];
    command: string;
  };
  reach(call: Words): { targets: Target[]; command: string };
}

export type Call<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]>;

/** From a worker. After a crash it can answer nothing more. */
export type Reply = ({ answer: unknown } | { problems: Problem[] } | { crash: string }) & { memory: number };

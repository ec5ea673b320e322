// The peer: plays a story in inkjs with random choices, as an author's own test script would.
// Prints the plays, the seconds that they took, and the seconds that compiling took.
//
//   node loop.js STORY.ink MAX_CHOICES SECONDS [MAX_STEPS]
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { Compiler } = require("inkjs/compiler/Compiler");

/** @typedef {import("inkjs/engine/Story").Story} Story */

/** @param {string} name */
function read(name) {
  return fs.readFileSync(name, "utf8").replace(/^\uFEFF/, "");
}

/**
 * @param {string} file
 * @returns {Story}
 */
function compile(file) {
  const compiler = new Compiler(read(file), {
    sourceFilename: null,
    pluginNames: [],
    countAllVisits: false,
    errorHandler: null,
    fileHandler: {
      ResolveInkFilename: (name) => path.resolve(path.dirname(file), name),
      LoadInkFileContents: read,
    },
  });
  const story = compiler.Compile();
  story.allowExternalFunctionFallbacks = true;
  for (const name of compiler.parsedStory.externals.keys()) {
    if (!story.HasFunction(name)) story.BindExternalFunctionGeneral(name, () => 0, true);
  }
  story.onError = () => {};
  return story;
}

/**
 * @param {Story} story
 * @param {number} maxChoices
 * @param {number} maxSteps Only a story that can loop with no choice needs its steps counted.
 */
function play(story, maxChoices, maxSteps) {
  let steps = 0;
  if (maxSteps > 0) {
    story.Step = () => {
      if (++steps > maxSteps) throw new Error("no choice came");
      Object.getPrototypeOf(story).Step.call(story);
    };
  }
  story.ResetState();
  try {
    for (let choices = 0; ; choices++, steps = 0) {
      while (story.canContinue) story.Continue();
      const offered = story.currentChoices.length;
      if (offered === 0 || choices === maxChoices) return;
      story.ChooseChoiceIndex(Math.floor(Math.random() * offered));
    }
  } catch {
    // The play is over, but inkjs is left in the middle of a line.
    Object.assign(story, { _stateSnapshotAtLastNewline: null, _recursiveContinueCount: 0 });
  }
}

const [file, maxChoices, seconds, maxSteps = "0"] = process.argv.slice(2);
const begun = performance.now();
const story = compile(file);
const compiling = (performance.now() - begun) / 1000;
// The first third lets the JavaScript engine compile the hot code.
let report = "";
for (const duration of [Number(seconds) / 3, Number(seconds)]) {
  const start = performance.now();
  let plays = 0;
  for (; performance.now() - start < 1000 * duration; plays++) play(story, Number(maxChoices), Number(maxSteps));
  report = `${plays} ${(performance.now() - start) / 1000}`;
}
console.log(report, compiling);

// The open story as the engine reads it, and its odds. Both follow every edit.
import { computed, effect, untracked } from "@preact/signals";
import type { Contents, Flag, Problem } from "../crew/calls.ts";
import { ask, type Order } from "../crew/crew.ts";
import { Live } from "../crew/live.ts";
import { openings } from "../project/keeping.ts";
import { change, isEdited, project } from "../project/project.ts";
import { threadtest } from "./threadtest.ts";

const typingMs = 180;

/** Each of these is emptied when another story is opened. */
const ofThisStory: { forget(): void }[] = [];

export function live<Question extends Order, Result>(
  ...parts: ConstructorParameters<typeof Live<Question, Result>>
): Live<Question, Result> {
  const made = new Live(...parts);
  ofThisStory.push(made);
  return made;
}

/** It changes when another story is opened, or another file of the project is played. */
export const whichStory = computed(() => `${openings.value} ${project.value.story}`);

export const reading = live<Order, Contents>(
  () =>
    project.value.story === "" ? null : { files: project.value.files, story: project.value.story, flags: [] },
  async (order, signal, show) => {
    show(await ask(order, signal, "read", {}));
  },
  (): number => (isEdited(project.value) ? typingMs : 0),
);

/** Of the last text that could be read. */
export const contents = reading.result;

export const trials = computed(() => {
  const written = new Map(contents.value?.dials.map((dial) => [dial.name, dial.value]));
  return project.value.trials.filter((trial) => written.get(trial.name) === trial.written);
});

function startAt(flag: Flag, words: string): { flag: Flag; stored: string; words: string } {
  return { flag, stored: flag.join(" "), words };
}

/** Where threads can start. */
export const starts = computed(() => [
  ...(contents.value?.contexts ?? []).map((name) => startAt(["--context", name], `the context ${name}`)),
  ...(contents.value?.plot ?? []).map(({ name }) => startAt(["--from", name], name)),
]);

export const chosenStart = computed(() =>
  starts.value.find(({ stored }) => stored === project.value.settings.start),
);

/** The settings, but for any that name what the story no longer has. */
export const settings = computed(() => {
  const typed = project.value.settings;
  const story = contents.value;
  const ending = /^(?:best|worst):ending:(.*)/s.exec(typed.player)?.[1];
  const canPlay = story?.hasPlayer && (ending === undefined || story.endings.includes(ending));
  return {
    ...typed,
    start: chosenStart.value?.stored ?? "",
    player: canPlay ? typed.player : "",
    skill: canPlay && typed.player.includes(":") ? typed.skill : "",
    chance: story?.isInk ? typed.chance : "",
  };
});

/** A count has no fraction, so 2,000 and 2.000 are both two thousand. */
function ungrouped(count: string): string {
  return /^\d{1,3}([,.'\s]\d{3})+$/.test(count) ? count.replace(/\D/g, "") : count;
}

type Part = "start" | "sliders" | "length" | "seed" | "player" | "threads";

/** With these settings, but for the slider `except`. Null while the text cannot be read. */
export function orderWith(parts: Part[], more: Flag[] = [], except?: string): Order | null {
  if (!reading.isCurrent.value) return null;
  const { longest, chance, seed, player, skill, threads } = settings.value;
  const optional: Record<Part, Flag[]> = {
    start: chosenStart.value ? [chosenStart.value.flag] : [],
    sliders: trials.value
      .filter(({ name }) => name !== except)
      .map(({ name, value }) => ["--set", `${name}=${value}`]),
    length: [
      ["--max-events", ungrouped(longest)],
      ["--chance", chance],
    ],
    seed: [["--seed", ungrouped(seed)]],
    player: [["--player", skill === "" ? player : `${player}@${skill}`]],
    threads: [["--samples", ungrouped(threads)]],
  };
  const flags = [...parts.flatMap((part) => optional[part]), ...more];
  const { files, story } = project.value;
  return { files, story, flags: flags.filter(([, value]) => value !== "") };
}

export const playOrder = (): Order | null =>
  orderWith(["start", "sliders", "length", "seed", "player", "threads"]);

export const playing = live(playOrder, threadtest);

/** The latest, which stays while the next is worked out. */
export const explanation = (() => {
  let last: NonNullable<typeof playing.result.value>["explanation"];
  return computed(() => (last = playing.result.value && (playing.result.value.explanation ?? last)));
})();
export const isExplained = computed(
  () => playing.isCurrent.value && playing.result.value?.explanation !== undefined,
);

/** "the first 1,000 threads", while the odds are of more than the explanation is. */
export const explainedThreads = computed(() => {
  const { odds, explanation: own } = playing.result.value ?? {};
  return own && own.threads !== odds?.threads
    ? `the first ${own.threads.toLocaleString("en")} threads`
    : undefined;
});

/** For questions that play the story many times over: a tenth of the usual threads, or as many as were typed. */
export const fewerThreads = computed(() => {
  const planned = playing.result.value?.planned;
  return planned === undefined || settings.value.threads !== "" ? planned : Math.max(200, planned / 10);
});

export const problems = computed((): Problem[] => [...reading.problems.value, ...playing.problems.value]);
export const warnings = computed(() => (reading.isCurrent.value ? (contents.value?.warnings ?? []) : []));

effect(() => {
  if (whichStory.value)
    untracked(() => {
      ofThisStory.forEach((each) => each.forget());
    });
});

// An undone edit must not bring back a slider's value that the edit had overruled.
effect(() => {
  if (reading.isCurrent.value && trials.value.length < project.value.trials.length)
    change({ trials: trials.value });
});

// The page's words for counts and outcomes, and for what the engine's sentences call by a flag.
import type { Outcome } from "../crew/calls.ts";

export const kindColours = { ending: "blue", threadkiller: "red", loopybooby: "pink" };

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function outcomeWords({ kind, name }: Outcome): string {
  return { ending: name, threadkiller: `dies at ${name}`, loopybooby: "still going" }[kind];
}

const phrases: [RegExp, string][] = [
  [/^--samples: .*/s, "Under Settings, “Threads to play” needs a whole number above 0, such as 5000 or 2M."],
  [/^--seed: .*/s, "Under Settings, “Seed” needs a whole number from 0 up."],
  [/^--max-events: .*/s, "Under Settings, the most in a thread must be a whole number from 1 to 1,000,000."],
  [
    /^(--sweep|--vary): .*|^in '[^']*': the range must run.*/s,
    "“from” and “to” need two numbers, the lower one first.",
  ],
  [
    /^--player \S+ cannot be given with --chance shipped/,
    "Such a player cannot be had with ink's chance as shipped",
  ],
  [/give another with --set \S+=VALUE/, "give another with its slider"],
  [/use --from VERB/, "choose “Start from” under Settings"],
  [/(tart nearer with) --from/, "$1 “Start from” under Settings"],
  [/(aise) --max-events/, "$1 the most in a thread under Settings"],
  [/Try --effort \d+/, "Try the command below with more --effort"],
  [/ask for it alone with --to/, "ask for it alone"],
  [/try --player random/, "try one who chooses at random"],
  [/(ending:\S+|threadkiller|loopybooby)[=<>][\d.]+%/, "The target"],
  [/ These values come nearest\.$/, ""],
  [/--json has/, "The figures under Save have"],
];

export function inPageWords(sentence: string): string {
  return phrases.reduce((text, [phrase, ours]) => text.replace(phrase, ours), sentence);
}

// Finds the value of one number that gives an outcome the share that the author wants.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Flag } from "../crew/calls.ts";
import { dials, numberOf, tryValue, valueOf } from "../odds/dials.ts";
import { contents, fewerThreads, orderWith } from "../odds/story.ts";
import { onRequest } from "./asking.ts";
import { Answered } from "./answered.tsx";
import { Choice, Field } from "./controls.tsx";
import { Command, Sentence } from "./telling.tsx";
import { varied, Varying } from "./varying.tsx";

const relations = [
  ["=", "about"],
  ["<", "fewer than"],
  [">", "more than"],
] as const;

const typed = signal({ subject: "", relation: "=", share: "15" });

const subjects = computed((): [string, string][] => [
  ...(contents.value?.endings ?? []).map((name): [string, string] => [`ending:${name}`, `end at ${name}`]),
  ["threadkiller", "die"],
  ["loopybooby", "are still going"],
]);
const subject = computed(
  () => (subjects.value.find(([own]) => own === typed.value.subject) ?? subjects.value[0])?.[0] ?? "",
);

const tuning = onRequest("tune", () => {
  if (!varied.value || fewerThreads.value === undefined) return null;
  const { dial, low, high } = varied.value;
  const share = typed.value.share.replace(/\s*%$/, "");
  const flags: Flag[] = [
    ["--vary", `${dial.name}=${low}:${high}`],
    [
      "--target",
      `${subject.value}${typed.value.relation}${Number.isNaN(numberOf(share)) ? share : String(numberOf(share))}%`,
    ],
    ["--samples", String(fewerThreads.value)],
  ];
  return orderWith(["start", "sliders", "length", "seed", "player"], flags, dial.name);
});

function Found({ name, value }: { name: string; value: number }): JSX.Element {
  const dial = dials.value.find((each) => each.name === name);
  return (
    <div class="titled">
      <p class="headline">
        <bdi>{name}</bdi> = {dial?.kind === "truth" ? String(value !== 0) : value}
      </p>
      {dial && (
        <button disabled={valueOf(dial) === value} onClick={() => tryValue(dial, value)}>
          Move the slider there
        </button>
      )}
    </div>
  );
}

export function TuneView(): JSX.Element {
  const setter = (name: string) => (value: string) => (typed.value = { ...typed.value, [name]: value });
  return (
    <>
      <h2>Tune for a target</h2>
      <form onSubmit={tuning.begin}>
        <Varying />
        {varied.value && (
          <div class="form">
            <Choice
              label="until"
              value={typed.value.relation}
              options={relations}
              onChoose={setter("relation")}
            />
            <div class="after">
              <Field label="% of threads" value={typed.value.share} onType={setter("share")} />
            </div>
            <div class="unlabelled">
              <Choice
                label="Outcome"
                value={subject.value}
                options={subjects.value}
                onChoose={setter("subject")}
              />
            </div>
            <button class="main">Find the value</button>
          </div>
        )}
      </form>
      <Answered work={tuning.work} doing="Trying values…">
        {({ summary, isMet, share, constants, command }) => (
          <>
            <article class={isMet ? "finding green" : "finding orange"}>
              <p class="label">
                {isMet ? "This meets the target" : "The target was missed. This value comes nearest"}
              </p>
              {constants.map(([name, value]) => (
                <Found name={name} value={value} />
              ))}
              <p>
                The share is then {share}.
                {isMet || (
                  <>
                    {" "}
                    <Sentence text={summary} />
                  </>
                )}
              </p>
            </article>
            <Command text={command} />
          </>
        )}
      </Answered>
    </>
  );
}

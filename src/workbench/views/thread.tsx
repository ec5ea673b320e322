// One thread to read, with each step linked to its line.
import type { JSX } from "preact";
import type { Decision, Replay, Step, WhichThread } from "../crew/calls.ts";
import { ask, type Order } from "../crew/crew.ts";
import { contents, live, orderWith, playOrder } from "../odds/story.ts";
import { Answered } from "./answered.tsx";
import { Command, Link, Sentence } from "./telling.tsx";
import { counted, grouped, kindColours } from "./wording.ts";
import { readThread, tab, wantedThread } from "./tabs.ts";

const replaying = live<Order & { which: WhichThread }, Replay>(
  () => {
    const which = wantedThread.value;
    // A route settles every choice and draw.
    const order =
      tab.value !== "Thread"
        ? null
        : "route" in which
          ? orderWith(["start", "sliders", "length"])
          : playOrder();
    return order && { ...order, which };
  },
  async (order, signal, show) => {
    show(await ask(order, signal, "replay", order.which));
  },
);

function Told({ text, changes }: { text: string; changes: string[] }): JSX.Element {
  return (
    <>
      {text
        .split("\n")
        .filter((line) => line.trim() !== "")
        .map((line) => (
          <p class="told" dir="auto">
            {line}
          </p>
        ))}
      {changes.length > 0 && (
        <p class="changes">
          {changes.map((change) => (
            <small>{change} </small>
          ))}
        </p>
      )}
    </>
  );
}

function Decided({ decision }: { decision: Decision }): JSX.Element {
  const { heading, options, unlisted } = decision;
  const chosen = options.find(({ isChosen }) => isChosen);
  return (
    <>
      <details class="decision">
        <summary>
          {heading === ""
            ? counted(options.filter(({ isOpen }) => isOpen).length, "open choice")
            : `${heading} ${chosen?.label ?? ""}`}
        </summary>
        <ul>
          {options.map(({ label, note, place, isOpen, isChosen }) => (
            <li class={isChosen ? "chosen" : isOpen ? "" : "closed"}>
              <Link place={place}>{label}</Link>
              <small>
                <Sentence
                  text={isOpen && note !== "" ? `inclination ${note.trim().replace(/ {2,}/, ", ")}` : note}
                />
              </small>
            </li>
          ))}
          {unlisted > 0 && <li class="closed">and {grouped(unlisted)} more</li>}
        </ul>
      </details>
      <Told text={decision.text} changes={decision.changes} />
    </>
  );
}

function StepRow({ step, skipped }: { step: Step; skipped: number }): JSX.Element | null {
  if (step.number === 0 && step.text === "" && step.decisions.length + step.luck.length === 0) return null;
  return (
    <>
      {skipped > 0 && <li class="skipped">{counted(skipped, "more step")}</li>}
      <li>
        <span class="number">{step.number}</span>
        <div>
          <h3>
            <Link place={step.place}>{step.title}</Link>
          </h3>
          {step.luck.length > 0 && <p class="luck">With luck: {step.luck.join("; ")}</p>}
          <Told text={step.text} changes={step.changes} />
          {step.decisions.map((decision) => (
            <Decided decision={decision} />
          ))}
        </div>
      </li>
    </>
  );
}

function Ending({ replay: { end, steps } }: { replay: Replay }): JSX.Element {
  const length = counted(steps.at(-1)?.number ?? 0, contents.value?.isInk ? "choice" : "event");
  if (!end)
    return (
      <article class="finding blue">
        <p class="headline">The route arrives after {length}</p>
      </article>
    );
  const name = <Link place={end.place}>{end.name}</Link>;
  return (
    <article class={`finding ${kindColours[end.kind]}`}>
      <p class="headline">
        {end.kind === "loopybooby" ? (
          `It is still going after ${length}`
        ) : (
          <>
            It {end.kind === "ending" ? "ends" : "dies"} at {name}, after {length}
          </>
        )}
      </p>
      {end.reasons.map((reason) => (
        <p>
          <Sentence text={reason} />
        </p>
      ))}
    </article>
  );
}

function Thread({ replay }: { replay: Replay }): JSX.Element {
  const { thread, end, steps, start } = replay;
  return (
    <>
      <div class="titled">
        <h2>{thread === null ? "A route" : `Thread ${grouped(thread)}`}</h2>
        {thread !== null && end && (
          <button onClick={() => readThread({ like: end.subject, thread: thread + 1 })}>
            Another that ends so
          </button>
        )}
        <button onClick={() => readThread({ thread: thread === null ? 0 : thread + 1 })}>Any other</button>
      </div>
      <Ending replay={replay} />
      {start.length > 0 && (
        <details>
          <summary>The values at the start</summary>
          <Told text="" changes={start} />
        </details>
      )}
      <ol class="steps" key={replay.command}>
        {steps.map((step, at) => (
          <StepRow step={step} skipped={step.number - (steps[at - 1]?.number ?? -1) - 1} />
        ))}
      </ol>
      <Command text={replay.command} />
    </>
  );
}

export function ThreadView(): JSX.Element {
  if ("route" in wantedThread.value && replaying.problems.value.length > 0)
    return (
      <p>
        The story has changed, and this route no longer fits it.{" "}
        <button onClick={() => (tab.value = "Routes")}>Back to Routes</button>
      </p>
    );
  return (
    <Answered work={replaying} doing="Finding the thread…">
      {(replay) => <Thread replay={replay} />}
    </Answered>
  );
}

// Can anyone see this ending? A route there, or the reason that there is none.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Target } from "../crew/calls.ts";
import { contents, orderWith } from "../odds/story.ts";
import { onRequest } from "./asking.ts";
import { Answered } from "./answered.tsx";
import { Choice } from "./controls.tsx";
import { Command, Sentence } from "./telling.tsx";
import { counted } from "./wording.ts";
import { readThread } from "./tabs.ts";

const chosen = signal("");
const places = computed(() => [
  ...new Set([...(contents.value?.endings ?? []), ...(contents.value?.plot ?? []).map(({ name }) => name)]),
]);
const target = computed(() => (places.value.includes(chosen.value) ? chosen.value : ""));

const reaching = onRequest("reach", () =>
  orderWith(["start", "sliders", "length"], [["--to", target.value]]),
);

function Found({ found }: { found: Target }): JSX.Element {
  const { name, status, route, reason, length = 0, shortest } = found;
  const colour = { reached: "blue", impossible: "red", unknown: "orange" }[status];
  const verdict = {
    reached: `can be reached in ${counted(length, contents.value?.isInk ? "choice" : "event")}`,
    impossible: "can never be reached",
    unknown: "was not reached",
  }[status];
  return (
    <article class={`finding ${colour}`}>
      <div class="titled">
        <p class="headline">
          {contents.value?.endings.includes(name) && "The ending "}
          <bdi>{name}</bdi> {verdict}
        </p>
        {route !== null && (
          <button disabled={!reaching.work.isCurrent.value} onClick={() => readThread({ route })}>
            Read the route
          </button>
        )}
      </div>
      {shortest && <p>No route is shorter.</p>}
      {reason !== null && (
        <p>
          <Sentence text={reason} />
        </p>
      )}
    </article>
  );
}

export function RoutesView(): JSX.Element {
  return (
    <>
      <h2>Can anyone get there?</h2>
      <form class="form" onSubmit={reaching.begin}>
        <Choice
          label="A route to"
          value={target.value}
          options={[["", "every ending"], ...places.value]}
          onChoose={(name) => (chosen.value = name)}
        />
        <button class="main">Search</button>
      </form>
      <Answered work={reaching.work} doing="Searching…">
        {({ targets, command }) => (
          <>
            {targets.length === 0 && (
              <p class="quiet">This story has no ending. Choose a place to look for.</p>
            )}
            <div class="findings">
              {targets.map((found) => (
                <Found found={found} />
              ))}
            </div>
            <Command text={command} />
          </>
        )}
      </Answered>
    </>
  );
}

// How the threads end, against the pinned result if there is one, and what the threadtest found.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Change, Share } from "../crew/calls.ts";
import {
  chosenStart,
  explainedThreads,
  explanation,
  isExplained,
  playing,
  problems,
  settings,
  trials,
} from "../odds/story.ts";
import { change, project } from "../project/project.ts";
import { isDragging } from "./dials.tsx";
import { Command, Drawn, Findings } from "./telling.tsx";
import { counted, kindColours, outcomeWords } from "./wording.ts";
import { readThread } from "./tabs.ts";

const fewest = 12;
const mostShown = signal(fewest);
let ranks = new Map<string, number>();

/** The commonest first, but no row changes place while a slider is dragged. */
export const shownOutcomes = computed(() => {
  const outcomes = playing.result.value?.odds.outcomes ?? [];
  if (!isDragging.value) ranks = new Map(outcomes.map(({ subject }, rank) => [subject, rank]));
  const rankOf = ({ subject }: Share): number => ranks.get(subject) ?? ranks.size;
  return outcomes.toSorted((a, b) => rankOf(a) - rankOf(b));
});

function pin(): void {
  const odds = playing.result.value?.odds;
  if (!odds) return;
  const time = new Date().toLocaleTimeString(undefined, { timeStyle: "short" });
  const told = [
    time,
    ...trials.value.map(({ name, value }) => `${name} = ${value}`),
    chosenStart.value && `from ${chosenStart.value.flag[1]}`,
    settings.value.player,
  ];
  change({ pinned: { odds, label: [...told, counted(odds.threads, "thread")].filter(Boolean).join(", ") } });
}

function Row({ outcome, moved }: { outcome: Share; moved?: Change }): JSX.Element {
  const { subject, kind, share, example } = outcome;
  return (
    <li>
      <button
        class={`outcome ${kindColours[kind]}`}
        disabled={example === null}
        title={example === null ? "No thread ended so" : "Read a thread that ended so"}
        onClick={() => readThread({ like: subject, thread: example ?? 0 })}
      >
        <span class="name">
          <bdi>
            {outcomeWords(outcome)
              .split(/(?<=[_.])/)
              .map((piece) => (
                <>
                  {piece}
                  <wbr />
                </>
              ))}
          </bdi>{" "}
          {kind !== "ending" && <small>{kind}</small>}
        </span>
        <span class="track">
          <i style={{ width: `${100 * share}%` }} />
          {moved && <b style={{ left: `${100 * moved.was}%` }} />}
        </span>
        <span class="share">{example === null ? "none" : outcome.text}</span>
        {moved ? (
          <small class={moved.isClear ? "moved clear" : "moved"} title={`It was ${moved.wasText}`}>
            {moved.isClear ? moved.text : "no clear change"}
          </small>
        ) : (
          <small>{example === null ? "" : outcome.margin}</small>
        )}
      </button>
    </li>
  );
}

function Outcomes(): JSX.Element {
  const progress = playing.result.value;
  const { pinned } = project.value;
  const changes = new Map(
    (pinned && progress?.pinned === pinned.odds ? progress.changes : []).map((moved) => [
      moved.subject,
      moved,
    ]),
  );
  const present = new Set(shownOutcomes.value.map(({ subject }) => subject));
  const gone = [...changes.values()]
    .filter(({ subject }) => !present.has(subject))
    .map((moved): Share => ({ ...moved, place: null, count: 0, share: 0, margin: "", example: null }));
  const all = [...shownOutcomes.value, ...gone];
  // What has clearly moved is never among the hidden.
  const shown = all.filter(
    ({ subject }, at) => at < mostShown.value || (changes.get(subject)?.isClear && at < 100),
  );
  return (
    <div class={playing.isCurrent.value ? "result" : "result stale"}>
      <ul class="outcomes" aria-label="Outcomes">
        {shown.map((outcome) => (
          <Row key={outcome.subject} outcome={outcome} moved={changes.get(outcome.subject)} />
        ))}
      </ul>
      {shown.length < all.length && (
        <button class="plain" onClick={() => (mostShown.value *= 4)}>
          {counted(all.length - shown.length, "rarer outcome")}
        </button>
      )}
      <p class="caption">
        {changes.size > 0
          ? "The tick is the pinned share, and a change is in points. "
          : "± is the 95% interval, in points. "}
        {progress?.odds.lengths}.
      </p>
    </div>
  );
}

export function OddsView(): JSX.Element | null {
  const progress = playing.result.value;
  const { pinned } = project.value;
  if (!progress)
    return problems.value.length > 0 ? (
      <p class="guide">
        The odds will be here once the story can be played. Open has examples, and new stories to start from.
      </p>
    ) : null;
  return (
    <>
      <div class="titled">
        <h2>How it ends</h2>
        <small>Press an outcome to see why</small>
        <button disabled={!playing.isCurrent.value} title="Compare the next odds with these" onClick={pin}>
          {pinned ? "Pin these instead" : "Pin to compare"}
        </button>
      </div>
      {pinned && (
        <p class="pin">
          Pinned at <bdi>{pinned.label}</bdi>.{" "}
          <button class="plain" onClick={() => change({ pinned: undefined })}>
            Unpin
          </button>
        </p>
      )}
      <Outcomes />
      {explanation.value && (
        <div class={isExplained.value ? "result" : "result stale"}>
          {explainedThreads.value && <p class="caption">What follows is from {explainedThreads.value}.</p>}
          <Findings findings={explanation.value.findings} />
          {explanation.value.advice !== "" && <h2>The player's choices</h2>}
          <Drawn html={explanation.value.advice} />
        </div>
      )}
      {playing.isCurrent.value && <Command text={progress.command} />}
    </>
  );
}

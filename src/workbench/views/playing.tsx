// What stands above every view of the odds: who plays, how far the threads have come, and how they end.
import type { JSX } from "preact";
import { chosenStart, contents, playing, problems, reading, settings, starts } from "../odds/story.ts";
import { change, project, type Settings } from "../project/project.ts";
import { shownOutcomes } from "./odds.tsx";
import { Choice, Field, Menu } from "./controls.tsx";
import { counted, grouped, kindColours, outcomeWords } from "./wording.ts";

function setter(name: keyof Settings): (value: string) => void {
  return (value) => {
    change({ settings: { ...project.value.settings, [name]: value } });
  };
}

function Player(): JSX.Element | null {
  const story = contents.value;
  if (!story?.hasPlayer) return null;
  const { player, skill } = settings.value;
  const options: [string, string][] = story.isInk
    ? [["", "chooses at random"]]
    : [
        ["", "chooses as written"],
        ["random", "chooses at random"],
      ];
  for (const ending of story.endings) options.push([`best:ending:${ending}`, `tries for ${ending}`]);
  for (const ending of story.endings) options.push([`worst:ending:${ending}`, `avoids ${ending}`]);
  options.push(["best:threadkiller", "hunts for dead ends"]);
  const skills = [
    ["", "always"],
    ["80%", "4 times in 5"],
    ["50%", "half the time"],
  ] as const;
  return (
    <div class="form">
      <Choice label="The player" value={player} options={options} onChoose={setter("player")} />
      {player.includes(":") && (
        <Choice label="and chooses well" value={skill} options={skills} onChoose={setter("skill")} />
      )}
    </div>
  );
}

function SettingsMenu(): JSX.Element {
  const story = contents.value;
  const { start, seed, threads, longest, chance } = settings.value;
  const chances = [
    ["", "truly random"],
    ["shipped", "as ink's engine ships it"],
  ] as const;
  return (
    <Menu label="Settings">
      <div class="settings">
        {starts.value.length > 0 && (
          <Choice
            label="Start from"
            value={start}
            options={[
              ["", "the beginning"],
              ...starts.value.map(({ stored, words }) => [stored, words] as const),
            ]}
            onChoose={setter("start")}
          />
        )}
        <Field label="Threads to play" value={threads} placeholder="up to 1M" onType={setter("threads")} />
        <Field
          label={story?.isInk ? "Most choices in a thread" : "Most events in a thread"}
          value={longest}
          placeholder="as usual"
          onType={setter("longest")}
        />
        <Field label="Seed" value={seed} placeholder="1" onType={setter("seed")} />
        {story?.isInk && (
          <Choice label="Chance" value={chance} options={chances} onChoose={setter("chance")} />
        )}
        {story?.hasPlayer === false && (
          <p class="quiet">
            This world has no player. Give a verb <code>choices</code>, or a role <code>player = true</code>,
            to choose who plays it.
          </p>
        )}
      </div>
    </Menu>
  );
}

/** What is not as usual, which would otherwise hide in the menu. */
function SetUp(): JSX.Element | null {
  const { seed, longest, chance } = settings.value;
  const told = [
    chosenStart.value && `from ${chosenStart.value.words}`,
    longest && `cut short after ${longest} ${contents.value?.isInk ? "choices" : "events"}`,
    chance && "with ink's chance as shipped",
    seed && `with seed ${seed}`,
  ].filter(Boolean);
  return told.length === 0 ? null : <p class="set-up">Played {told.join(", ")}</p>;
}

type State = "done" | "sharpening" | "working" | "stopped" | "mistake";

function status(): [State, string] {
  const progress = playing.result.value;
  const earlier = progress ? " These odds are old." : "";
  if (problems.value.length > 0) {
    const cause = problems.value.some(({ span }) => span)
      ? "A mistake stops the story."
      : "Stopped: see under the text.";
    return ["mistake", playing.isCurrent.value ? cause : cause + earlier];
  }
  const isStopped = playing.isStopped.value || reading.isStopped.value;
  if (progress && playing.isCurrent.value) {
    const { threads } = progress.odds;
    if (threads === progress.planned)
      return [playing.isWorking.value ? "sharpening" : "done", `${counted(threads, "thread")} played`];
    return isStopped
      ? ["stopped", `Stopped after ${counted(threads, "thread")}`]
      : ["sharpening", `${grouped(threads)} of ${grouped(progress.planned)} threads`];
  }
  if (isStopped) return ["stopped", `Stopped.${earlier}`];
  if (reading.isSlow.value) return ["working", "This story is taking long to read…"];
  if (settings.value.player.includes(":")) return ["working", "The player is working out how to play…"];
  if (playing.isSlow.value)
    return ["working", "These threads are very long, and may never end. Settings can cut them short."];
  return ["working", "Playing…"];
}

export function Playing(): JSX.Element {
  const [state, words] = status();
  const progress = playing.result.value;
  const done = progress && playing.isCurrent.value ? progress.odds.threads / progress.planned : 0;
  const work = reading.isCurrent.value ? playing : reading;
  return (
    <div class="playing">
      <div class="status" data-state={state}>
        <i style={{ "--done": `${100 * done}%` }} />
        <p>{words}</p>
        {work.isWorking.value && (
          <button class="plain" onClick={() => work.stop()}>
            Stop
          </button>
        )}
        {state === "stopped" && (
          <button class="plain" onClick={() => work.restart()}>
            Play again
          </button>
        )}
        <SettingsMenu />
      </div>
      <SetUp />
      <Player />
      <div class={playing.isCurrent.value ? "whole" : "whole stale"} aria-hidden="true">
        {shownOutcomes.value
          .slice(0, 40)
          .filter(({ count }) => count > 0)
          .map((outcome) => (
            <span
              key={outcome.subject}
              class={kindColours[outcome.kind]}
              style={{ width: `${100 * outcome.share}%` }}
              title={`${outcomeWords(outcome)}: ${outcome.text}`}
            >
              <bdi>{outcomeWords(outcome)}</bdi>
            </span>
          ))}
      </div>
    </div>
  );
}

// The odds as curves, over the values of one number.
import type { JSX } from "preact";
import { fewerThreads, live, orderWith, settings } from "../odds/story.ts";
import { sweep, type SweepOrder } from "../odds/sweep.ts";
import { Answered } from "./answered.tsx";
import { Command, Drawn } from "./telling.tsx";
import { counted } from "./wording.ts";
import { tab } from "./tabs.ts";
import { varied, Varying } from "./varying.tsx";

const roughThreads = 2000;

const sweeping = live((): SweepOrder | null => {
  const threads = fewerThreads.value;
  if (tab.value !== "Sweep" || !varied.value || threads === undefined) return null;
  const { dial, low, high, isWhole } = varied.value;
  const order = orderWith(["start", "sliders", "length", "seed", "player"], [], dial.name);
  const hasWholeSteps = isWhole && Number.isInteger(Number(low)) && Number.isInteger(Number(high));
  const step = hasWholeSteps ? `:${String(Math.max(1, Math.round((Number(high) - Number(low)) / 10)))}` : "";
  // A player who has an aim is found again for each value, which a rough round would do twice.
  const hasRoughRound = threads > 2 * roughThreads && !settings.value.player.includes(":");
  const rounds = hasRoughRound ? [roughThreads, threads] : [threads];
  return order && { ...order, constant: dial.name, values: `${low}:${high}${step}`, rounds };
}, sweep);

export function SweepView(): JSX.Element {
  return (
    <>
      <h2>What one number does</h2>
      <Varying />
      <Answered work={sweeping} doing="Sweeping…">
        {({ html, moves, threads, command }) => (
          <>
            <Drawn html={html} />
            <ul class="moves">
              {moves.length === 0 && <li>No outcome clearly moves.</li>}
              {moves.map((move) => (
                <li>{move}</li>
              ))}
            </ul>
            <p class="caption">{counted(threads, "thread")} at each value, with the same draws.</p>
            <Command text={command} />
          </>
        )}
      </Answered>
    </>
  );
}

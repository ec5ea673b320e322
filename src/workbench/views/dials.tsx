// The sliders under the editor.
import { signal } from "@preact/signals";
import type { JSX, TargetedMouseEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Dial } from "../crew/calls.ts";
import { dials, keepValue, numberOf, rangeOf, tryValue, valueOf } from "../odds/dials.ts";
import { contents, reading, trials } from "../odds/story.ts";
import { notice } from "../project/notice.ts";
import { Typed } from "./controls.tsx";
import { Link } from "./telling.tsx";

const mostShown = 40;
const sought = signal("");

export const isDragging = signal(false);

function Slider({ dial }: { dial: Dial }): JSX.Element {
  const value = valueOf(dial);
  // The ends must not move under the hand.
  const range = useRef(rangeOf(dial));
  if (!isDragging.value) range.current = rangeOf(dial);
  const { low, high, step } = range.current;
  const take = (typed: string): void => {
    if (Number.isNaN(numberOf(typed)))
      notice.value = { text: `${dial.name} needs a number, such as 1500 or 0.25.` };
    else tryValue(dial, numberOf(typed));
  };
  return (
    <>
      <input
        type="range"
        aria-label={dial.name}
        min={low}
        max={high}
        step={step}
        value={value}
        onInput={(event) => tryValue(dial, event.currentTarget.valueAsNumber)}
        onPointerDown={() => (isDragging.value = true)}
      />
      <Typed label={`The value of ${dial.name}`} value={String(value)} onType={take} />
    </>
  );
}

// The button that was pressed is about to vanish.
function keepFocusInRow({ currentTarget }: TargetedMouseEvent<HTMLElement>): void {
  currentTarget.parentElement?.querySelector("input")?.focus();
}

function Row({ dial }: { dial: Dial }): JSX.Element {
  const isTried = valueOf(dial) !== dial.value;
  return (
    <li class={isTried ? "tried" : ""}>
      <Link place={dial.span}>{dial.name}</Link>
      {dial.kind === "truth" ? (
        <input
          type="checkbox"
          aria-label={dial.name}
          checked={valueOf(dial) !== 0}
          onChange={(event) => tryValue(dial, Number(event.currentTarget.checked))}
        />
      ) : (
        <Slider dial={dial} />
      )}
      <span class="acts" onClick={keepFocusInRow}>
        {isTried && dial.span && (
          <button
            aria-label={`Keep ${dial.name}`}
            title="Write this value into the story"
            disabled={!reading.isCurrent.value}
            onClick={() => keepValue(dial)}
          >
            Keep
          </button>
        )}
        {isTried && (
          <button
            aria-label={`Reset ${dial.name}`}
            title="Go back to the written value"
            onClick={() => tryValue(dial, dial.value)}
          >
            Reset
          </button>
        )}
      </span>
    </li>
  );
}

for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (isDragging.value = false));

export function Dials(): JSX.Element | null {
  if (!contents.value) return null;
  const word = contents.value.isInk ? "Variables" : "Constants";
  if (dials.value.length === 0) {
    const how = contents.value.isInk ? "with VAR or CONST" : "under [constants]";
    return contents.value.imported ? null : (
      <p class="dials quiet">Name a number {how} to get a slider for it.</p>
    );
  }
  const isMany = dials.value.length > 8;
  const found = dials.value.filter(
    ({ name }) => !isMany || name.toLowerCase().includes(sought.value.toLowerCase()),
  );
  const tried = new Set(trials.value.map(({ name }) => name));
  return (
    <details class="dials" open>
      <summary>
        {word}{" "}
        <small>
          {tried.size > 0 ? `${tried.size} changed from what is written` : "drag one, and watch the odds"}
        </small>
      </summary>
      {isMany && (
        <input
          type="search"
          aria-label={`Find among the ${word.toLowerCase()}`}
          placeholder="Find…"
          value={sought.value}
          onInput={(event) => (sought.value = event.currentTarget.value)}
        />
      )}
      <ul>
        {found
          .filter(({ name }, at) => at < mostShown || tried.has(name))
          .map((dial) => (
            <Row key={dial.name} dial={dial} />
          ))}
        {found.length > mostShown && <li class="quiet">Type a name to find the others.</li>}
      </ul>
    </details>
  );
}

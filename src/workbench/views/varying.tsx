// Which number a sweep or a tuning varies, and between which ends.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { dials, numberOf, rangeOf } from "../odds/dials.ts";
import { contents, whichStory } from "../odds/story.ts";
import { Choice, Field } from "./controls.tsx";

const typed = signal<{ story: string; name: string; low?: string; high?: string }>();

export const varied = computed(() => {
  const own = typed.value?.story === whichStory.value ? typed.value : undefined;
  const dial = dials.value.find(({ name }) => name === own?.name) ?? dials.value[0];
  if (!dial) return undefined;
  const usual = rangeOf(dial);
  const ends = own?.name === dial.name ? own : undefined;
  // What is no number goes to the engine as it is, which says what is wrong with it.
  const end = (text: string | undefined, otherwise: number): string =>
    text ? String(Number.isNaN(numberOf(text)) ? text : numberOf(text)) : String(otherwise);
  return {
    dial,
    low: end(ends?.low, usual.low),
    high: end(ends?.high, usual.high),
    isWhole: usual.step >= 1,
  };
});

export function Varying(): JSX.Element {
  if (!varied.value) {
    const how = contents.value?.isInk ? "with VAR or CONST" : "under [constants]";
    return <p class="quiet">This story has no number to vary. Name one {how}.</p>;
  }
  const { dial, low, high } = varied.value;
  const own = { story: whichStory.value, name: dial.name, low, high };
  return (
    <div class="form">
      <Choice
        label="Vary"
        value={dial.name}
        options={dials.value.map(({ name }) => name)}
        onChoose={(name) => (typed.value = { story: own.story, name })}
      />
      <Field label="from" value={low} onType={(text) => (typed.value = { ...own, low: text })} />
      <Field label="to" value={high} onType={(text) => (typed.value = { ...own, high: text })} />
    </div>
  );
}

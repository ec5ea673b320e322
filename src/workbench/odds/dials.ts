// A story's numbers as the sliders have them. A dragged value is only tried, until it is kept in the text.
import { computed } from "@preact/signals";
import type { Dial } from "../crew/calls.ts";
import { replace } from "../editor/editor.ts";
import { notice } from "../project/notice.ts";
import { change, project } from "../project/project.ts";
import { contents, trials } from "./story.ts";

function inOrder(a: Dial, b: Dial): number {
  const last = { file: "\uffff", line: 0 };
  const [first, second] = [a.span ?? last, b.span ?? last];
  const byFile = Number(first.file > second.file) - Number(first.file < second.file);
  return Number(a.kind === "truth") - Number(b.kind === "truth") || byFile || first.line - second.line;
}

/** As they are written, but those that a slider suits come first. */
export const dials = computed(() => (contents.value?.dials ?? []).toSorted(inOrder));

export function valueOf(dial: Dial): number {
  return trials.value.find(({ name }) => name === dial.name)?.value ?? dial.value;
}

export function tryValue({ name, value: written }: Dial, value: number): void {
  const others = project.value.trials.filter((trial) => trial.name !== name);
  change({ trials: value === written ? others : [...others, { name, value, written }] });
}

export function keepValue(dial: Dial): void {
  const value = valueOf(dial);
  const isInk = contents.value?.isInk;
  // Ink reads no exponent, and divides a number with no point as a whole one.
  const inkNumber = value.toLocaleString("en", {
    useGrouping: false,
    minimumFractionDigits: dial.kind === "real" ? 1 : 0,
    maximumFractionDigits: 20,
  });
  const text = dial.kind === "truth" ? String(value !== 0) : isInk ? inkNumber : String(value);
  if (dial.span && replace(dial.span, text)) tryValue(dial, dial.value);
  else notice.value = { text: "That file cannot be edited here." };
}

/** Round ends that leave room on both sides of the written value, and hold the tried one. */
export function rangeOf(dial: Dial): { low: number; high: number; step: number } {
  if (dial.kind === "truth") return { low: 0, high: 1, step: 1 };
  const size = Math.abs(dial.value);
  const value = valueOf(dial);
  const isWhole = dial.kind === "whole" || (Number.isInteger(size) && size > 1);
  const isShare = !isWhole && (size === 0 || (size >= 0.05 && size < 1));
  const least = Math.max(isShare ? 1 : 2 * size, isWhole ? 10 : 0, Math.abs(value));
  const power = Number(`1e${String(Math.floor(Math.log10(least)))}`);
  const end = Number((power * ([1, 2, 5].find((round) => round * power >= least) ?? 10)).toPrecision(1));
  const step = Number((power / 100).toPrecision(1));
  return {
    low: Math.min(dial.value, value) < 0 ? -end : 0,
    high: end,
    step: isWhole ? Math.max(1, step) : step,
  };
}

/** With a point or a comma. NaN if it is no number. */
export function numberOf(typed: string): number {
  const isAmbiguous = /^-?[1-9]\d{0,2},\d{3}$/.test(typed);
  const number = typed === "" || isAmbiguous ? NaN : Number(typed.replace(",", ".").replace("−", "-"));
  return Number.isFinite(number) ? number : NaN;
}

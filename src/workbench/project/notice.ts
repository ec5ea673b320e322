// One line of news for the author. That of trouble stays until it is closed or replaced.
import { effect, signal } from "@preact/signals";
import { problemsOf } from "../crew/engine.ts";

export interface Notice {
  text: string;
  isTrouble?: boolean;
  action?: { label: string; act: () => Promise<void> };
}

export const notice = signal<Notice>();

const readingMs = 15_000;

effect(() => {
  if (!notice.value || notice.value.isTrouble) return;
  const timer = setTimeout(() => (notice.value = undefined), readingMs);
  return () => clearTimeout(timer);
});

/** For what a click begins. */
export function attempt(work: Promise<unknown>): void {
  work.catch((failure: unknown) => {
    notice.value = { text: problemsOf(failure)[0]?.message ?? "", isTrouble: true };
  });
}

// One line of news for the author. That of trouble stays until it is closed or replaced.
import { effect, signal } from "@preact/signals";
import { problemsOf } from "../crew/engine.ts";

export interface Notice {
  text: string;
  isTrouble?: boolean;
  action?: { label: string; act: () => Promise<void> | undefined };
  isBusy?: boolean;
}

export const notice = signal<Notice>();

const readingMs = 15_000;

effect(() => {
  if (!notice.value || notice.value.isTrouble || notice.value.isBusy) return;
  const timer = setTimeout(() => (notice.value = undefined), readingMs);
  return () => clearTimeout(timer);
});

/** For what a click begins. */
export function attempt(work: Promise<unknown> | undefined): void {
  work?.catch((failure: unknown) => {
    if (failure instanceof DOMException && failure.name === "AbortError") return;
    notice.value = { text: problemsOf(failure)[0]?.message ?? "", isTrouble: true };
  });
}

/** Says what is being done for as long as it takes, with a button that aborts `control`. */
export async function whileBusy<Result>(
  text: string,
  control: AbortController,
  work: () => Promise<Result>,
): Promise<Result> {
  const stop = (): undefined => {
    control.abort();
  };
  const busy = (notice.value = { text, isBusy: true, action: { label: "Stop", act: stop } });
  try {
    return await work();
  } finally {
    if (notice.value === busy) notice.value = undefined;
  }
}

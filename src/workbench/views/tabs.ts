// Which of the views of the odds is open, and what one view asks another to show.
import { batch, effect, signal } from "@preact/signals";
import type { WhichThread } from "../crew/calls.ts";
import { whichStory } from "../odds/story.ts";

export const tabNames = ["Odds", "Thread", "Flow", "Choices", "Sweep", "Tune", "Routes"] as const;
export type TabName = (typeof tabNames)[number];

export const tab = signal<TabName>("Odds");
export const wantedThread = signal<WhichThread>({ thread: 0 });

export function readThread(which: WhichThread): void {
  batch(() => {
    wantedThread.value = which;
    tab.value = "Thread";
  });
  // What was pressed is about to vanish, and the keyboard's place with it.
  document.getElementById("panel")?.focus();
}

effect(() => {
  if (!whichStory.value) return;
  wantedThread.value = { thread: 0 };
  tab.value = "Odds";
});

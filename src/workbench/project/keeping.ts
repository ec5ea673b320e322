// Keeps the open project on the shelf as it changes, and puts another in its place.
import { batch, effect, signal } from "@preact/signals";
import { notice } from "./notice.ts";
import { change, exampleProject, isEdited, project, type Project } from "./project.ts";
import * as shelf from "./shelf.ts";

/** The project as the shelf last took it. */
const kept = signal<Project>();
export const cannotKeep = signal(false);
/** It counts the times that another project was opened. */
export const openings = signal(0);

let writing = Promise.resolve();

export function isKept(): boolean {
  return kept.value === project.value;
}

async function write(): Promise<void> {
  const latest = project.peek();
  if (kept.peek() === latest) return;
  try {
    if (await shelf.putAway(latest)) {
      kept.value = latest;
      history.replaceState(latest.id, "");
    } else {
      change({ id: crypto.randomUUID() });
      notice.value = { text: "Another tab has changed this story too. Both versions are kept, under Open." };
    }
    cannotKeep.value = false;
  } catch {
    cannotKeep.value = true;
  }
}

/** `isFromShelf` spares it a write, which another tab would take for an edit. */
export async function open(next: Project, isFromShelf = false): Promise<void> {
  while (!isKept() && !cannotKeep.value) await writing;
  const left = project.value;
  const wasKept = isKept();
  history.replaceState(next.id, "");
  batch(() => {
    if (isFromShelf) kept.value = next;
    project.value = next;
    openings.value++;
  });
  const goBack = (): Promise<void> => (wasKept ? reopen(left.id) : open(left));
  notice.value = shelf.hasWork(left)
    ? {
        text: wasKept
          ? `Your work on ${left.name} is kept, under Open.`
          : `This browser could not keep your work on ${left.name}. Go back now to save it.`,
        isTrouble: !wasKept,
        action: { label: "Go back", act: goBack },
      }
    : undefined;
  await writing;
  if (!cannotKeep.value) await shelf.tidy();
}

export async function reopen(id: string): Promise<void> {
  if (id === project.value.id) return;
  const stored = await shelf.takeOut(id);
  if (!stored) throw new Error("That story is no longer kept in this browser.");
  await open(stored, true);
}

async function lastProject(): Promise<Project | undefined> {
  // A tab that is reloaded goes back to its own story, and a new one to the latest.
  const own = typeof history.state === "string" ? await shelf.takeOut(history.state) : undefined;
  return own ?? shelf.takeOut((await shelf.cards())[0]?.id ?? "");
}

export async function startKeeping(): Promise<void> {
  kept.value = await lastProject().catch(() => undefined);
  project.value = kept.value ?? exampleProject("tavern.toml");
  effect(() => {
    if (!isKept()) writing = writing.then(write);
  });
  addEventListener("beforeunload", (event) => {
    if (!isKept() && isEdited(project.value)) event.preventDefault();
  });
}

// Keeps the open project on the shelf as it changes, and puts another in its place.
import { batch, computed, effect, signal } from "@preact/signals";
import { notice } from "./notice.ts";
import { change, exampleProject, isEdited, project, type Project } from "./project.ts";
import * as shelf from "./shelf.ts";

/** The project as the shelf last took it. */
const kept = signal<Project>();
export const cannotKeep = signal(false);
/** It counts the times that another project was opened. */
export const openings = signal(0);

/** Work that the browser would not store, which lasts as long as the page. */
const unkept = new Map<string, { project: Project; leftAt: number }>();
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
  const isLost = !isKept() && shelf.hasWork(left);
  if (isLost) unkept.set(left.id, { project: left, leftAt: Date.now() });
  unkept.delete(next.id);
  batch(() => {
    if (isFromShelf) kept.value = next;
    project.value = next;
    openings.value++;
  });
  notice.value = shelf.hasWork(left)
    ? {
        text: `Your work on ${left.name} is kept under Open${isLost ? ", but only until you close this page" : ""}.`,
        isTrouble: isLost,
        action: { label: "Go back", act: () => reopen(left.id) },
      }
    : undefined;
  await writing;
  if (!cannotKeep.value) await shelf.tidy();
}

/** All that can be opened again, the latest first. */
export async function others(): Promise<shelf.Card[]> {
  const stored = await shelf.cards().catch(() => []);
  return [
    ...[...unkept.values()]
      .map((left): shelf.Card => ({ ...left.project, format: 1, revision: "", keptAt: left.leftAt }))
      .reverse(),
    ...stored.filter(({ id }) => id !== project.value.id && !unkept.has(id)),
  ];
}

export async function reopen(id: string): Promise<void> {
  if (id === project.value.id) return;
  const found = unkept.get(id)?.project ?? (await shelf.takeOut(id));
  if (!found) throw new Error("That story is no longer kept in this browser.");
  await open(found, !unkept.has(id));
}

export async function forget(id: string): Promise<void> {
  unkept.delete(id);
  await shelf.remove((all) => all.filter((card) => card.id === id));
}

async function lastProject(): Promise<Project | undefined> {
  // A tab that is reloaded goes back to its own story, and a new one to the latest.
  const own = typeof history.state === "string" ? await shelf.takeOut(history.state) : undefined;
  return own ?? shelf.takeOut((await shelf.cards())[0]?.id ?? "");
}

export async function startKeeping(): Promise<void> {
  kept.value = await lastProject().catch(() => undefined);
  project.value = kept.value ?? exampleProject("tavern.toml");
  const id = computed(() => project.value.id);
  effect(() => history.replaceState(id.value, ""));
  effect(() => {
    if (!isKept()) writing = writing.then(write);
  });
  addEventListener("beforeunload", (event) => {
    if (unkept.size > 0 || (!isKept() && isEdited(project.value))) event.preventDefault();
  });
}

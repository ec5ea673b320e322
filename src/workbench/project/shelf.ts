// The browser's own store of every story that has been open. Nothing with work in it leaves unless the author
// says so.
import { type DBSchema, openDB } from "idb";
import { isEdited, type Project, type Setup, usualSettings } from "./project.ts";

/** The originals are kept apart, as they are large and hardly ever change. */
export interface Card extends Omit<Project, "files"> {
  format: 1;
  files: readonly { path: string; edited?: string }[];
  /** Another for each write. */
  revision: string;
  keptAt: number;
}

interface Schema extends DBSchema {
  cards: { key: string; value: Card };
  originals: { key: string; value: Uint8Array[] };
}

const mostUntouched = 12;

const database = (async () =>
  openDB<Schema>("oddsmith-workbench", 1, {
    upgrade(created) {
      created.createObjectStore("cards", { keyPath: "id" });
      created.createObjectStore("originals");
    },
  }))();

/** The revisions that this page has read or written. */
const known = new Map<string, string>();

export function hasWork(card: Omit<Card, "format" | "revision" | "keptAt">): boolean {
  const isSetUp = ({ settings, trials, pinned }: Setup): boolean =>
    trials.length > 0 || pinned !== undefined || Object.values(settings).some(Boolean);
  return isEdited(card) || [card, ...card.setAside].some(isSetUp);
}

function latestFirst(all: Card[]): Card[] {
  return all.sort((a, b) => b.keptAt - a.keptAt);
}

export async function cards(): Promise<Card[]> {
  return latestFirst(await (await database).getAll("cards"));
}

export async function takeOut(id: string): Promise<Project | undefined> {
  const reading = (await database).transaction(["cards", "originals"]);
  const [card, originals] = await Promise.all([
    reading.objectStore("cards").get(id),
    reading.objectStore("originals").get(id),
  ]);
  if (!card || !originals) return undefined;
  known.set(id, card.revision);
  const files = card.files.map((file, at) => ({ ...file, original: originals[at] ?? new Uint8Array() }));
  return { ...card, files, settings: { ...usualSettings, ...card.settings } };
}

/** False, with nothing written, if another page has changed it since this one read it. */
export async function putAway(project: Project): Promise<boolean> {
  const writing = (await database).transaction(["cards", "originals"], "readwrite");
  const write = async (): Promise<string | undefined> => {
    const old = await writing.objectStore("cards").get(project.id);
    if (old && old.revision !== known.get(project.id) && hasWork(old)) return undefined;
    if (old?.files.length !== project.files.length) {
      const originals = project.files.map(({ original }) => original);
      await writing.objectStore("originals").put(originals, project.id);
    }
    const files = project.files.map(({ path, edited }) => ({ path, edited }));
    const revision = crypto.randomUUID();
    await writing.objectStore("cards").put({ ...project, format: 1, files, revision, keptAt: Date.now() });
    return revision;
  };
  const [revision] = await Promise.all([write(), writing.done]);
  if (revision !== undefined) known.set(project.id, revision);
  return revision !== undefined;
}

/** It chooses and removes in one transaction, so that no other page can write between the two. */
export async function remove(choose: (all: Card[]) => Card[]): Promise<void> {
  const writing = (await database).transaction(["cards", "originals"], "readwrite");
  const chosen = choose(latestFirst(await writing.objectStore("cards").getAll()));
  const deletions = chosen.flatMap(({ id }) => [
    writing.objectStore("cards").delete(id),
    writing.objectStore("originals").delete(id),
  ]);
  await Promise.all([...deletions, writing.done]);
}

/** Of the stories that were only looked at, it keeps the latest few, each once. */
export function tidy(): Promise<void> {
  const names = new Set<string>();
  return remove((all) =>
    all.filter((card) => {
      if (hasWork(card)) return false;
      const isSpare = names.has(card.name) || names.size >= mostUntouched;
      names.add(card.name);
      return isSpare;
    }),
  );
}

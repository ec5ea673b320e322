// All of an author's work on one story. It is stored as it stands, so a field may be added but never changed.
import { signal } from "@preact/signals";
import type { Odds } from "../crew/calls.ts";
import { fileOfText, type StoryFile } from "./files.ts";

/** Each is as typed, and empty for the usual value. */
export interface Settings {
  /** A world's context, or an ink story's knot. */
  start: string;
  /** Written, random, best:ENDING or worst:ENDING. */
  player: string;
  skill: string;
  seed: string;
  threads: string;
  longest: string;
  chance: string;
}

/** A slider's value, which holds for as long as the file has the value that it was dragged from. */
export interface Trial {
  name: string;
  value: number;
  written: number;
}

export interface Project {
  id: string;
  name: string;
  files: readonly StoryFile[];
  /** The files that can be played, and the one that is. */
  stories: string[];
  story: string;
  settings: Settings;
  trials: Trial[];
  pinned?: { odds: Odds; label: string };
}

export const usualSettings: Settings = {
  start: "",
  player: "",
  skill: "",
  seed: "",
  threads: "",
  longest: "",
  chance: "",
};

export function newProject(
  name: string,
  files: StoryFile[],
  stories = files.map(({ path }) => path),
): Project {
  const story = stories[0] ?? "";
  return { id: crypto.randomUUID(), name, files, stories, story, settings: usualSettings, trials: [] };
}

export function exampleProject(name: string): Project {
  return newProject(name, [fileOfText(name, EXAMPLES[name] ?? "")]);
}

export function isEdited({ files }: { files: readonly { edited?: string }[] }): boolean {
  return files.some((file) => file.edited !== undefined);
}

export const project = signal(newProject("", []));

export function change(fields: Partial<Project>): void {
  project.value = { ...project.value, ...fields };
}

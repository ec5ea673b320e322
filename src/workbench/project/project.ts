// All of an author's work on one story. It is stored as it stands, so a field may be added but never changed.
import { signal } from "@preact/signals";
import type { Odds } from "../crew/calls.ts";
import { fileOfText, type StoryFile } from "./files.ts";

/** Each is as typed, and empty for the usual value. */
export interface Settings {
  /** "--context NAME" or "--from NAME". */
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

/** How one of the files is played. */
export interface Setup {
  story: string;
  settings: Settings;
  trials: Trial[];
  pinned?: { odds: Odds; label: string };
}

export interface Project extends Setup {
  id: string;
  name: string;
  files: readonly StoryFile[];
  /** The files that can be played. */
  stories: string[];
  /** Of those that were played before. */
  setAside: Setup[];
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
  return {
    id: crypto.randomUUID(),
    name,
    files,
    stories,
    story,
    settings: usualSettings,
    trials: [],
    setAside: [],
  };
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

export function play(path: string): void {
  const { story, settings, trials, pinned, setAside } = project.value;
  const fresh = { story: path, settings: usualSettings, trials: [], pinned: undefined };
  change({
    ...fresh,
    ...setAside.find((setup) => setup.story === path),
    setAside: [...setAside.filter((setup) => setup.story !== path), { story, settings, trials, pinned }],
  });
}

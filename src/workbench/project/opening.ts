// Makes a project of the files and folders that were dropped or picked.
import { effect } from "@preact/signals";
import { ask } from "../crew/crew.ts";
import { folderOf, nameOf, type StoryFile } from "./files.ts";
import { open, openings } from "./keeping.ts";
import { whileBusy } from "./notice.ts";
import { newProject, type Project } from "./project.ts";

const mostEntries = 20_000;
const mostBytes = 64 << 20;
const storyName = /\.(toml|json|ink)$/i;
/** An ink story may include these too. */
const partName = /\.(ink\w+|txt|inc)$/i;

interface Found {
  path: string;
  file: File;
}

/** A file or a folder, whichever way the browser hands it over. */
interface Entry {
  name: string;
  file?: () => Promise<File>;
  children?: () => AsyncIterable<Entry>;
}

function entryOfHandle(handle: FileSystemHandle): Entry {
  if (handle instanceof FileSystemFileHandle) return { name: handle.name, file: () => handle.getFile() };
  return {
    name: handle.name,
    async *children() {
      for await (const child of (handle as FileSystemDirectoryHandle).values()) yield entryOfHandle(child);
    },
  };
}

function entryOf(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile)
    return { name, file: () => new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) };
  return {
    name,
    async *children() {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> =>
        new Promise((...settle) => reader.readEntries(...settle));
      for (let some; (some = await next()).length > 0;) yield* some.map(entryOf);
    },
  };
}

// Chromium lists a dropped folder for a page on disk only through a handle, which other browsers lack.
async function droppedEntry(
  item: DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> },
): Promise<Entry | undefined> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? { name: file.name, file: () => Promise.resolve(file) } : undefined;
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? entryOfHandle(handle) : entryOf(entry);
}

function isHidden(path: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$)|__MACOSX(\/|$))/.test(path);
}

function isWanted(path: string): boolean {
  return storyName.test(path) || partName.test(path);
}

function refuseTooMany(entries: number): void {
  if (entries > mostEntries)
    throw new Error(
      `That is over ${mostEntries.toLocaleString("en")} files. Open only the story's own folder.`,
    );
}

/** "Assets/Ink/", if every path begins so. */
function sharedFolder(paths: string[]): string {
  let folder = folderOf(paths[0] ?? "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

let underWay = new AbortController();

// A slow opening must not replace one that was asked for after it.
effect(() => {
  if (openings.value > 0) underWay.abort();
});

async function openSlowly(make: (signal: AbortSignal) => Promise<Project>): Promise<void> {
  underWay.abort();
  const control = (underWay = new AbortController());
  await open(await whileBusy("Opening…", control, () => make(control.signal)));
}

async function projectOf(found: Found[], folder: string | undefined, signal: AbortSignal): Promise<Project> {
  if (found.reduce((bytes, { file }) => bytes + file.size, 0) > mostBytes)
    throw new Error(`That is over ${mostBytes >> 20} MB of text. Open only the story's own files.`);
  const files: StoryFile[] = [];
  for (const { path, file } of found.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true })))
    files.push({ path, original: new Uint8Array(await file.arrayBuffer()) });
  const { stories, parts } = await ask({ files, story: "", flags: [] }, signal, "survey", {});
  // One file alone is opened whatever it holds, so that its mistake can be seen and mended.
  if (stories.length === 0 && files.length === 1)
    stories.push(...files.map(({ path }) => path).filter((path) => storyName.test(path)));
  const [first] = stories;
  if (first === undefined)
    throw new Error(
      "There is no story there. The workbench opens a storyworld (.toml), ink (.ink) or a SweepWeave project (.json).",
    );
  const used = new Set([...stories, ...parts]);
  const kept = files.filter(({ path }) => used.has(path) || !/\.(toml|json)$/i.test(path));
  const { length } = sharedFolder(kept.map(({ path }) => path));
  return newProject(
    folder ?? nameOf(first),
    kept.map((file) => ({ ...file, path: file.path.slice(length) })),
    stories.map((path) => path.slice(length)),
  );
}

async function droppedProject(dropped: DataTransfer, signal: AbortSignal): Promise<Project> {
  const entries = (await Promise.all([...dropped.items].map(droppedEntry))).filter(
    (entry) => entry !== undefined,
  );
  const found: Found[] = [];
  let seen = 0;
  const walk = async (entry: Entry, path: string): Promise<void> => {
    signal.throwIfAborted();
    refuseTooMany(++seen);
    if (entry.file && isWanted(path)) found.push({ path, file: await entry.file() });
    for await (const child of entry.children?.() ?? [])
      if (!isHidden(child.name)) await walk(child, path === "" ? child.name : `${path}/${child.name}`);
  };
  const folder = entries.length === 1 && entries[0]?.children ? entries[0].name : undefined;
  for (const entry of entries) await walk(entry, folder === undefined ? entry.name : "");
  return projectOf(found, folder, signal);
}

export function openDropped(dropped: DataTransfer): Promise<void> {
  return openSlowly((signal) => droppedProject(dropped, signal));
}

export async function openPicked(picked: File[]): Promise<void> {
  refuseTooMany(picked.length);
  const folder = /^[^/]+(?=\/)/.exec(picked[0]?.webkitRelativePath ?? "")?.[0];
  const found = picked.map((file) => ({
    path: folder === undefined ? file.name : file.webkitRelativePath.slice(folder.length + 1),
    file,
  }));
  const wanted = found.filter(({ path }) => isWanted(path) && (folder === undefined || !isHidden(path)));
  await openSlowly((signal) => projectOf(wanted, folder, signal));
}

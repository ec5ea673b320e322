// A file as it was opened, and as it has been edited since.

export interface StoryFile {
  readonly path: string;
  readonly original: Uint8Array;
  /** With \n between its lines. There is none while it is as it was opened. */
  readonly edited?: string;
}

interface Reading {
  text: string;
  isUtf8: boolean;
  /** What an edited text gets back, so that saving changes only what was edited. */
  byteOrderMark: string;
  lineBreak: string;
}

const readings = new WeakMap<Uint8Array, Reading>();

function commonestLineBreak(text: string): string {
  const counts = [/(?<!\r)\n/g, /\r\n/g, /\r(?!\n)/g].map((kind) => text.match(kind)?.length ?? 0);
  return ["\n", "\r\n", "\r"][counts.indexOf(Math.max(...counts))] ?? "\n";
}

function readingOf({ original }: StoryFile): Reading {
  let reading = readings.get(original);
  if (!reading) {
    const whole = new TextDecoder("utf-8", { ignoreBOM: true }).decode(original);
    const again = new TextEncoder().encode(whole);
    const byteOrderMark = whole.startsWith("\uFEFF") ? "\uFEFF" : "";
    reading = {
      text: whole.slice(byteOrderMark.length).replace(/\r\n?/g, "\n"),
      isUtf8: again.length === original.length && again.every((byte, at) => byte === original[at]),
      byteOrderMark,
      lineBreak: commonestLineBreak(whole),
    };
    readings.set(original, reading);
  }
  return reading;
}

export function fileOfText(path: string, text: string): StoryFile {
  return { path, original: new TextEncoder().encode(text) };
}

export function textOf(file: StoryFile): string {
  return file.edited ?? readingOf(file).text;
}

/** Saving any other file would lose the letters that could not be read. */
export function isEditable(file: StoryFile): boolean {
  return readingOf(file).isUtf8;
}

export function withText(file: StoryFile, text: string): StoryFile {
  return { ...file, edited: text === readingOf(file).text ? undefined : text };
}

export function bytesOf(file: StoryFile): Uint8Array {
  if (file.edited === undefined) return file.original;
  const { byteOrderMark, lineBreak } = readingOf(file);
  return new TextEncoder().encode(byteOrderMark + file.edited.replaceAll("\n", lineBreak));
}

/** With its last slash, so that a name can follow. */
export function folderOf(path: string): string {
  return path.replace(/[^/]*$/, "");
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.[^.]*$/, "");
}

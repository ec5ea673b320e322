// Opens the built file in Chromium, as an author would from disk, and does what an author can.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContext, chromium, type Locator, type Page } from "playwright-core";

export const root = join(import.meta.dirname, "../..");
const build = process.env.ODDSMITH_BUILD ?? join(root, "build");
export const builtFile = join(root, "build/workbench.html");

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
}

export function example(name: string): string {
  return readFileSync(join(root, "examples", name), "utf8");
}

const scratch = mkdtempSync(join(tmpdir(), "oddsmith-workbench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A new folder with these files. */
export function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = join(mkdtempSync(join(scratch, "in-")), "my story");
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** What a command that the page shows prints when it is pasted into a shell. */
export function run(command: string, folder = join(root, "examples")): string {
  const env = { ...process.env, PATH: `${build}:${process.env.PATH ?? ""}` };
  const { stdout, stderr, status } = spawnSync("bash", ["-c", command], {
    cwd: folder,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

export class Author {
  readonly page: Page;
  /** Errors in the page, dialogs that nobody asked for, and anything that it tried to fetch. */
  readonly alarms: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.ODDSMITH_PATIENCE_MS ?? 120_000));
    page.on("pageerror", (error) => this.alarms.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.alarms.push(message.text()));
    page.on(
      "request",
      (request) =>
        /^(blob:|data:|file:.*workbench\.html$)/.test(request.url()) || this.alarms.push(request.url()),
    );
  }

  static async arrive(context: BrowserContext): Promise<Author> {
    const author = new Author(await context.newPage());
    await author.page.goto(pathToFileURL(builtFile).href);
    await author.page.locator("header").waitFor();
    return author;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  see(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async choose(menu: string, item: string): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("group", { name: menu }).getByRole("button", { name: item }).first().click();
  }

  async set(label: string, value: string): Promise<void> {
    await this.button("Settings").click();
    const field = this.page.getByLabel(label, { exact: true });
    if ((await field.evaluate((element) => element.tagName)) === "SELECT") await field.selectOption(value);
    else await field.fill(value).then(() => field.press("Enter"));
    await this.page.keyboard.press("Escape");
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Waits until the page shows another project than before. */
  async opening(act: () => Promise<unknown>): Promise<void> {
    const before = await this.page.evaluate(() => history.state as unknown);
    await act();
    await this.page.waitForFunction((old) => history.state !== old, before);
  }

  openExample(title: string): Promise<void> {
    return this.opening(() => this.choose("Open", title));
  }

  async pick(item: "Files…" | "A folder…", paths: string | string[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.choose("Open", item);
    await (await chooser).setFiles(paths);
  }

  /** Returns the folder that it lies in. */
  async openText(name: string, text: string | Uint8Array): Promise<string> {
    const folder = folderWith({ [name]: text });
    await this.opening(() => this.pick("Files…", join(folder, name)));
    return folder;
  }

  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }

  state(state: "done" | "sharpening" | "mistake" | "stopped"): Promise<void> {
    return this.page.locator(`.status[data-state=${state}]`).waitFor();
  }

  /** Few threads keep a test quick. */
  async settle(threads = 2000): Promise<void> {
    await this.set("Threads to play", String(threads));
    await this.see(`${threads.toLocaleString("en")} threads played`);
    await this.state("done");
  }

  /** Each outcome's share, as shown. */
  async odds(): Promise<Record<string, string>> {
    await this.state("done");
    const rows = await this.page
      .locator(".outcome")
      .evaluateAll((all) =>
        all.map((row) => [row.querySelector("bdi")?.textContent, row.querySelector(".share")?.textContent]),
      );
    return Object.fromEntries(rows) as Record<string, string>;
  }

  /** Selects the first such text with the editor's search, and types over it. */
  async edit(old: string, typed: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Control+f");
    await this.page.getByLabel("Find", { exact: true }).fill(old);
    await this.page.keyboard.press("End");
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.insertText(typed);
  }

  lineAtCursor(): Promise<string> {
    return this.page.locator(".cm-activeLine").innerText();
  }

  /** What the margin says beside the first line in view that has this text. */
  async marginAt(text: string): Promise<string> {
    await this.state("done");
    return this.page
      .locator(".cm-line", { hasText: text })
      .first()
      .evaluate((line) => {
        const { top } = line.getBoundingClientRect();
        const beside = [...document.querySelectorAll(".reach")].find(
          (mark) => Math.abs(mark.getBoundingClientRect().top - top) < 6,
        );
        return beside?.textContent ?? "";
      });
  }

  async download(item: string): Promise<{ name: string; bytes: Buffer }> {
    const waiting = this.page.waitForEvent("download");
    await this.choose("Save", item);
    const download = await waiting;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Waits until neither the odds nor the open tab have work left. */
  async rest(): Promise<void> {
    const atWork = ".status:is([data-state=working], [data-state=sharpening]), .doing:not(:empty)";
    await this.page.locator(atWork).first().waitFor({ state: "detached" });
  }

  /** Of the open tab's result, once that is final. */
  async command(): Promise<string> {
    await this.rest();
    return (await this.page.locator(".command pre").textContent()) ?? "";
  }
}

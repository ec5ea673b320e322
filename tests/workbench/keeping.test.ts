import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { Author, example, folderWith, run } from "./browser.ts";
import { coin, visit } from "./visit.ts";

const kept = "Edited, and kept in this browser";

function title(author: Author, name: string): Promise<void> {
  return author.page.getByRole("heading", { name, level: 1 }).waitFor();
}

async function retitle(author: Author, old: string, typed: string): Promise<void> {
  await author.edit(old, typed);
  await title(author, typed);
  await author.see(kept);
}

visit("edits, sliders, settings and the pin survive a reload and a crash", async (author) => {
  await author.settle();
  await author.button("Pin to compare").click();
  await author.page.getByRole("slider").fill("0.25");
  await retitle(author, "Closing time", "Opening time");
  const odds = await author.odds();
  await author.page.reload();
  await title(author, "Opening time");
  assert.deepEqual(await author.odds(), odds);
  await author.see("Pinned at");

  await retitle(author, "Opening time", "Last orders");
  const crashed = author.page.waitForEvent("crash");
  const session = await author.page.context().newCDPSession(author.page);
  session.send("Page.crash").catch(() => undefined);
  await crashed;
  const again = await Author.arrive(author.page.context());
  await title(again, "Last orders");
  assert.deepEqual(await again.odds(), odds);
});

visit("opening something else, even the same example, leaves a way back to the edits", async (author) => {
  await retitle(author, "Closing time", "Opening time");
  await author.openExample("Closing time");
  await title(author, "Closing time");
  await author.button("Go back").click();
  await title(author, "Opening time");
  for (let other = 0; other < 14; other++) await author.openText(`${other}.ink`, "Hello.");
  await author.page.reload();
  await author.choose("Open", "tavern.toml edited");
  await title(author, "Opening time");
});

visit("two tabs that edit one story both keep their work", async (author) => {
  await retitle(author, "Closing time", "Alpha");
  const other = await Author.arrive(author.page.context());
  await retitle(other, "Alpha", "Beta");
  await author.page.bringToFront();
  await retitle(author, "Alpha", "Gamma");
  await author.see("Both versions are kept");
  await author.choose("Open", "tavern.toml edited");
  await title(author, "Beta");
  await author.choose("Open", "tavern.toml edited");
  await title(author, "Gamma");
});

visit(
  "a browser that stores nothing says so, and the page still loses nothing",
  async (author) => {
    await author.edit("Closing time", "Opening time");
    await author.see("This browser cannot keep your work");
    await author.openExample("The crown");
    await author.openExample("The ambush");
    await author.choose("Open", "tavern.toml edited");
    await title(author, "Opening time");
  },
  (context) => context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined })),
);

visit("work that format 1 stored opens whole", async (author) => {
  await author.settle(200);
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, "kept_1.json"), "utf8")) as {
    card: { id: string };
    original: string;
  };
  await author.page.evaluate(async ({ card, original }) => {
    const opening = indexedDB.open("oddsmith-workbench");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction(["cards", "originals"], "readwrite");
    writing.objectStore("cards").put(card);
    writing.objectStore("originals").put([new TextEncoder().encode(original)], card.id);
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, stored);
  await author.choose("Open", "die.ink edited");
  await author.see("Pinned at noon");
  await author.state("done");
  assert.equal(await author.command(), "oddsmith threadtest die.ink --set sides=4 --seed 3 --samples 1000");
  assert.equal(await author.page.locator(".moved.clear").count(), 2);
  assert.match((await author.download("Save the story")).bytes.toString(), /^VAR sides = 2\r\nA throw\.\r\n/);
});

visit("a saved file differs only by the edit, and one that is not UTF-8 is left as it is", async (author) => {
  const windows = `\uFEFF${coin.replaceAll("\n", "\r\n")}`;
  await author.openText("coin.toml", windows);
  await retitle(author, "Coin", "Pièce");
  const saved = await author.download("Save the story");
  assert.deepEqual([saved.name, saved.bytes.toString()], ["coin.toml", windows.replace("Coin", "Pièce")]);

  const latin = Buffer.from("Un café.\n", "latin1");
  const folder = folderWith({ "main.ink": "INCLUDE parts/café.ink\nHello.\n", "parts/café.ink": latin });
  await author.opening(() => author.pick("A folder…", folder));
  await author.edit("Hello", "Goodbye");
  await author.page.getByLabel("File", { exact: true }).selectOption("parts/café.ink");
  await author.see("This file is not UTF-8");
  await author.edit("Un", "Le");
  const zip = unzipSync((await author.download("Save the story")).bytes);
  assert.equal(Buffer.from(zip["main.ink"] ?? []).toString(), "INCLUDE parts/café.ink\nGoodbye.\n");
  assert.deepEqual(Buffer.from(zip["parts/café.ink"] ?? []), latin);
});

visit("the report is the one that the copied command writes", async (author) => {
  const folder = await author.openText("Fred's tavern.toml", example("tavern.toml"));
  await author.page.getByRole("slider").fill("0.25");
  await author.settle();
  await author.choose("Save", "Copy the command");
  const command = await author.page.evaluate(() => navigator.clipboard.readText());
  run(`${command} --html report.html`, folder);
  assert.equal(
    (await author.download("Download the report")).bytes.toString(),
    readFileSync(join(folder, "report.html"), "utf8"),
  );
});

visit("two tabs cannot overwrite each other after a third has tidied their story away", async (author) => {
  await author.openText("coin.toml", coin);
  await author.state("done");
  const other = await Author.arrive(author.page.context());
  await title(other, "Coin");
  const third = await Author.arrive(author.page.context());
  await third.openText("coin.toml", coin);
  await third.state("done");
  await retitle(author, "Coin", "Alpha");
  await retitle(other, "Coin", "Beta");
  await author.page.reload();
  await title(author, "Alpha");
});

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { examples } from "../../src/workbench/views/examples.ts";
import { starters } from "../../src/workbench/views/starters.ts";
import { builtFile, example, folderWith } from "./browser.ts";
import { assertNear, coin, visit } from "./visit.ts";

const inkFolder = {
  "main.ink": "INCLUDE Parts\\CAVÉ.ink\n-> cave\n",
  "parts/cave\u0301.ink": "=== cave ===\n* [Left] -> END\n* [Right]\n  It is dark.\n",
  "main.ink.json":
    '{"inkVersion":21,"root":[["^Old.","\\n",["done",{"#n":"g-0"}],null],"done",null],"listDefs":{}}',
  "package.json": "{}",
  ".git/old.ink": "Hidden.",
};

test("the file is under 6 MB", () => {
  assert.ok(statSync(builtFile).size < 6e6);
});

visit(
  "the first screen has a story, and odds that sharpen to the tutorial's",
  async (author) => {
    await author.see("Closing time");
    const odds = await author.odds();
    await author.see("1,000,000 threads played");
    assert.equal(odds.dance, "64.70%");
    assert.equal(odds["dies at sulk"], "4.86%");
    const statuses = await author.page.evaluate(() => sessionStorage.getItem("statuses"));
    assert.match(statuses ?? "", /[\d,]+ of 1,000,000 threads/);
    assert.ok(
      author.page.workers().length >=
        Math.min(2, await author.page.evaluate(() => navigator.hardwareConcurrency)),
    );
  },
  // The run may be over between two looks at the page, so every status is written down.
  (context) =>
    context.addInitScript(() => {
      const statuses = new Set<string | null | undefined>();
      new MutationObserver(() => {
        statuses.add(document.querySelector(".status p")?.textContent);
        sessionStorage.setItem("statuses", [...statuses].join("\n"));
      }).observe(document, { subtree: true, childList: true, characterData: true });
    }),
);

visit("every example and new story opens with odds", async (author) => {
  for (const { file, title } of [...examples, ...starters]) {
    await author.openExample(title);
    await author.settle(200);
    assert.match(await author.command(), new RegExp(`^oddsmith threadtest ${file} `));
  }
});

visit("a dropped world opens, and is not pasted into the editor", async (author) => {
  await author.see("Closing time");
  await author.opening(() => author.drop(join(folderWith({ "coin.toml": coin }), "coin.toml")));
  await author.settle(10_000);
  assertNear((await author.odds()).heads, 50, 2);
  await author.button("Open").click();
  await author.see("Kept in this browser");
  assert.equal(await author.page.getByText("edited").count(), 0);
});

for (const way of ["dropped", "picked"]) {
  visit(
    `a ${way} folder of ink plays its main file, whatever the letter case or accents of an INCLUDE`,
    async (author) => {
      const folder = folderWith(inkFolder);
      await author.see("Closing time");
      await author.opening(() =>
        way === "dropped" ? author.drop(folder) : author.pick("A folder…", folder),
      );
      await author.settle(10_000);
      assertNear((await author.odds())["dies at cave"], 50, 2);
      const files = author.page.getByLabel("File", { exact: true });
      assert.deepEqual(await files.locator("option").allInnerTexts(), [
        "main.ink",
        "main.ink.json",
        "parts/cave\u0301.ink",
      ]);
      await author.page.locator(".finding a").first().click();
      assert.equal(await files.inputValue(), "parts/cave\u0301.ink");
      assert.match(await author.lineAtCursor(), /It is dark/);
      await author.page.getByLabel("Play", { exact: true }).selectOption("main.ink.json");
      assert.deepEqual(Object.values(await author.odds()), ["100.00%"]);
    },
  );
}

visit("a SweepWeave project is shown as it is read, and a copy can be edited", async (author) => {
  await author.openText("ferry.json", example("ferry.json"));
  await author.settle();
  const odds = await author.odds();
  assert.equal(await author.marginAt("[verbs.landing]"), "100%");
  await author.opening(() => author.button("Edit a copy as a storyworld").click());
  await author.settle();
  assert.deepEqual(await author.odds(), odds);
  await author.edit("The last ferry", "The first ferry");
  await author.page.getByRole("heading", { name: "The first ferry" }).waitFor();
});

visit("what is no story is refused, and a missing include is named", async (author) => {
  await author.pick("Files…", join(folderWith({ "cover.png": "x" }), "cover.png"));
  await author.see("There is no story there");
  await author.see("Closing time");
  await author.openText("main.ink", "INCLUDE cave.ink\nHello.\n");
  await author.see("cave.ink is not among the open files");
  author.page.once("dialog", (dialog) => void dialog.accept("cave"));
  await author.button("New file…").click();
  await author.state("done");
});

visit(
  "each story of a folder has its own sliders and pin, and a path from the saved files",
  async (author) => {
    const folder = folderWith({
      "Assets/Stories/tavern.toml": example("tavern.toml"),
      "Assets/Stories/coin.toml": coin,
    });
    await author.opening(() => author.pick("A folder…", folder));
    await author.page.getByRole("slider").fill("0.3");
    await author.settle();
    await author.button("Pin to compare").click();
    await author.page.getByLabel("Play", { exact: true }).selectOption("coin.toml");
    await author.settle();
    assert.equal(await author.page.locator(".pin, .moved").count(), 0);
    await author.page.getByLabel("Play", { exact: true }).selectOption("tavern.toml");
    await author.see("Pinned at");
    assert.equal(await author.command(), "oddsmith threadtest tavern.toml --set tiring=0.3 --samples 2000");
  },
);

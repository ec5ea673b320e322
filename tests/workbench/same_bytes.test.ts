// For a seed and a number of threads, the page's JSON is the program's.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { type Author, root, run } from "./browser.ts";
import { visit } from "./visit.ts";

async function assertSameBytes(author: Author, folder: string): Promise<void> {
  const { bytes } = await author.download("Download the figures");
  const command = await author.command();
  assert.ok(bytes.toString() === run(`${command} --json`, folder), command);
}

async function openFile(author: Author, path: string): Promise<void> {
  await author.opening(() => author.pick("Files…", path));
  await author.set("Seed", "18446744073709551615");
}

function inFolder(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
}

const examples = join(root, "examples");
const worlds = join(root, "bench/story/worlds");

visit("of every example and benchmark world", async (author) => {
  for (const path of [
    ...inFolder(examples, /(?<!job)\.toml$|\.ink$|\.json$/),
    ...inFolder(worlds, /\.toml$/),
  ]) {
    await openFile(author, path);
    await author.settle(12_345);
    await assertSameBytes(author, dirname(path));
  }
});

visit("of a run on several workers, with every setting, and stopped half way", async (author) => {
  await author.set("Start from", "--context old_grudge");
  await author.set("Most events in a thread", "300");
  await author.page.getByRole("slider").fill("0.01");
  await author.set("Threads to play", "1e9");
  await author.see(/^\d{3},\d{3} of 1,000,000,000 threads|^\d+,\d{3},\d{3} of/);
  await author.button("Stop").click();
  await author.state("stopped");
  assert.match(
    await author.command(),
    /--context old_grudge --set tiring=0.01 --max-events 300 --samples \d+$/,
  );
  await assertSameBytes(author, examples);
});

visit("of players who are solved, and of one who learns", async (author) => {
  for (const [path, aim, found] of [
    [join(examples, "crown.toml"), "tries for old_age", "worked out exactly"],
    [join(examples, "lighthouse.ink"), "avoids bell", "worked out exactly"],
    [join(worlds, "kingdom_short.toml"), "tries for ascension", "learned by practice"],
  ] as const) {
    await openFile(author, path);
    await author.settle();
    await author.page.getByLabel("The player").selectOption({ label: aim });
    await author.see(found);
    await author.state("done");
    await assertSameBytes(author, dirname(path));
  }
});

const shared = join(root, "../shared/data");
if (existsSync(shared)) {
  visit("of public SweepWeave projects and ink stories", async (author) => {
    for (const path of inFolder(join(shared, "sweepweave"), /\.json$/)) {
      await openFile(author, path);
      await author.settle();
      await assertSameBytes(author, dirname(path));
    }
    for (const folder of inFolder(join(shared, "ink/stories"), /./)) {
      await author.opening(() => author.pick("A folder…", folder));
      await author.set("Most choices in a thread", basename(folder) === "intercept" ? "" : "30");
      await author.settle(200);
      await assertSameBytes(author, folder);
    }
  });
} else {
  test("of public SweepWeave projects and ink stories", { skip: "no shared data" });
}

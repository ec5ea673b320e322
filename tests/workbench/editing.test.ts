import assert from "node:assert/strict";
import { type Author, folderWith } from "./browser.ts";
import { assertNear, coin, visit } from "./visit.ts";

function coloured(author: Author, kind: string): Promise<string[]> {
  return author.page.locator(`.cm-line .t-${kind}`).allInnerTexts();
}

visit("TOML, its formulas and ink are coloured", async (author) => {
  await author.openText("coin.toml", coin.replace('"1 - bias"', '"max(0, 1 - bias)"'));
  await author.settle();
  assert.ok((await coloured(author, "heading")).includes("[verbs.toss]"));
  assert.deepEqual(await coloured(author, "function"), ["max"]);
  assert.deepEqual(await coloured(author, "variable"), ["bias", "bias", "bias"]);
  assert.deepEqual(await coloured(author, "comment"), ["# of heads"]);
  await author.openText("a.ink", "VAR gold = 3\n-> inn\n== inn\n* {gold > 2} Pay {a|b} // once\n-> END\n");
  await author.settle();
  assert.deepEqual(await coloured(author, "heading"), ["== inn"]);
  assert.deepEqual(await coloured(author, "variable"), ["gold", "gold"]);
  assert.deepEqual(await coloured(author, "divert"), ["-> inn", "-> END"]);
});

visit("a mistake is marked at its place, and the odds are no longer shown as current", async (author) => {
  await author.openText("coin.toml", coin);
  await author.settle(10_000);
  await author.edit('"1 - bias"', '"1 - (bias + 0) * bais"');
  await author.see("unknown name 'bais'; did you mean 'bias'?");
  assert.deepEqual(await author.page.locator(".cm-lintRange-error").allInnerTexts(), ["bais"]);
  await author.see("These odds are old");
  assert.equal(await author.page.locator(".result:not(.stale)").count(), 0);
  await author.button("Save").click();
  assert.ok(await author.page.getByRole("button", { name: "Download the report" }).isDisabled());
  await author.page.keyboard.press("Escape");
  await author.edit("bais", "1.5");
  assertNear((await author.odds()).heads, 200 / 3, 2);
  assert.equal(await author.page.locator(".cm-lintRange-error").count(), 0);
});

visit("every mistake in ink is listed, and leads to its line", async (author) => {
  await author.openText("a.ink", "Hello.\n-> nowhere\n== inn\n{gold}\n-> END\n");
  await author.state("mistake");
  assert.equal(await author.page.locator(".problems .red").count(), 2);
  await author.button("Line 4").click();
  assert.equal(await author.lineAtCursor(), "{gold}");
});

visit("no frame shows the odds of older text as current", async (author) => {
  await author.openText("coin.toml", coin.replace("0.5 ", "0 "));
  await author.settle(300_000);
  const frames = await author.page.evaluateHandle(() => {
    const seen = new Set<string>();
    const look = (): void => {
      const bias = /bias = (\d)/.exec(document.querySelector(".cm-content")?.textContent ?? "")?.[1];
      const leader = document.querySelector(".result:not(.stale) .outcome bdi")?.textContent;
      if (bias && leader) seen.add(`${bias} ${leader}`);
      requestAnimationFrame(look);
    };
    look();
    return seen;
  });
  await author.edit("bias = 0", "bias = 1");
  for (const [round, digit] of Array.from("0101010101").entries()) {
    await author.page.waitForTimeout(40 * round);
    await author.page.keyboard.press("Shift+ArrowLeft");
    await author.page.keyboard.type(digit);
  }
  await author.state("done");
  await author.page.evaluate(() => new Promise(requestAnimationFrame));
  assert.deepEqual(await frames.evaluate((seen) => [...seen].sort()), ["0 tails", "1 heads"]);
});

visit("the margin has the share of each line, and marks the unreached and the deadly", async (author) => {
  await author.openText(
    "coin.toml",
    coin.replace("0.5 ", "0.25 ").replace("[verbs.tails]\nending = true", "[verbs.tails]"),
  );
  await author.settle(40_000);
  assert.equal(await author.marginAt("[verbs.toss]"), "100%");
  assertNear(await author.marginAt('verb = "heads"'), 25, 1);
  assert.equal(await author.marginAt("[verbs.edge]"), "never");
  assert.match(await author.page.locator(".never-reached").first().innerText(), /"edge".*never offered/s);
  await author.page
    .locator(".cm-line", { hasText: "[verbs.tails]" })
    .getByText(/7\d\.\d\d% die here/)
    .click();
  await author.see("It dies at tails, after 2 events");

  await author.openText(
    "a.ink",
    "* Left\n  Dark.\n* Right\n  -> END\n* {false} Up\n  Never.\n- -> pit\n== pit\nYou fall.\n",
  );
  await author.settle(40_000);
  assertNear(await author.marginAt("Dark."), 50, 1);
  assert.equal(await author.marginAt("Never."), "never");
  assert.match(await author.page.locator(".cm-line", { hasText: "You fall." }).innerText(), /% die here/);
});

visit(
  "every dead end has a card, every file its unreached lines, and each mark can be gone to",
  async (author) => {
    const names = ["a", "b", "c"];
    const main = `${names.map((name) => `INCLUDE ${name}.ink\n`).join("")}${names.map((name) => `* [${name}] -> ${name}\n`).join("")}`;
    const parts = names.map(
      (name) => [`${name}.ink`, `== ${name}\n{false:\nSecret ${name}.\n}\nLast ${name}.\n`] as const,
    );
    await author.opening(() =>
      author.pick("A folder…", folderWith({ "main.ink": main, ...Object.fromEntries(parts) })),
    );
    await author.settle();
    for (const name of names) {
      await author.see(`of threads die in ${name}`);
      await author.see(`Lines of ${name}.ink never reached: 3`);
      for (const line of ["Secret", "Last"]) {
        await author.button("Next mark").click();
        assert.ok((await author.lineAtCursor()).startsWith(`${line} ${name}.`));
      }
    }
  },
);

visit(
  "settings are typed as people write numbers, stay in sight, and are named when wrong",
  async (author) => {
    await author.openText("coin.toml", coin.replace(/\[contexts.*/s, ""));
    await author.set("Threads to play", "2,000");
    await author.see("choose “Start from” under Settings");
    await author.set("Start from", "--from toss");
    await author.see("Played from toss");
    assertNear((await author.odds()).heads, 50, 4);
    await author.see("2,000 threads played");
    await author.set("Seed", "-1");
    await author.see("“Seed” needs a whole number");
  },
);

visit("findings that lag behind the odds say so", async (author) => {
  await author.set("Threads to play", "1e9");
  await author.see(/What follows is from the first [\d,]+ threads/);
  await author.see(/Margin: of the first [\d,]+ threads/);
  await author.settle();
  assert.equal(await author.page.getByText("the first 2,000").count(), 0);
});

import assert from "node:assert/strict";
import { run } from "./browser.ts";
import { assertNear, coin, visit } from "./visit.ts";

visit("an outcome leads to a thread that ended so, and each step to its line", async (author) => {
  await author.settle();
  await author.page.locator(".outcome", { hasText: "dies at sulk" }).click();
  await author.see("It dies at sulk");
  const first = await author.command();
  const steps = author.page.locator(".steps h3 a");
  const told = run(first);
  assert.match(told, /Threadkiller: sulk/);
  for (const [at, step] of (await steps.all()).entries()) {
    const title = await step.innerText();
    assert.ok(told.includes(`${at + 1}. ${title}`), title);
    await step.click();
    assert.ok((await author.lineAtCursor()).startsWith(`[verbs.${title.split(" ")[0] ?? ""}]`));
  }
  await author.button("Another that ends so").click();
  assert.notEqual(await author.command(), first);
  assert.match(run(await author.command()), /Threadkiller: sulk/);

  await author.tab("Odds");
  await author.page.locator(".outcome", { hasText: "still going" }).click();
  await author.see("It is still going after 1,000 events");
  await author.see("851 more steps");
});

visit("an ink thread is read as its reader saw it", async (author) => {
  await author.openExample("The lighthouse");
  await author.settle();
  await author.page.locator(".outcome", { hasText: "lamp" }).click();
  await author.see("The beam swings out, and the ship turns for the harbour.");
  await author.page.locator(".steps h3 a", { hasText: "Light the lamp" }).click();
  assert.match(await author.lineAtCursor(), /^\* \{pockets \? \(matches, oil\)\} \[Light the lamp\]/);
});

visit("a box of the flow diagram leads to its verb", async (author) => {
  await author.settle();
  await author.tab("Flow");
  await author.page.locator(".flow:visible .verb", { hasText: "rebuff" }).click();
  assert.equal(await author.lineAtCursor(), "[verbs.rebuff]");
});

visit("a role's pie moves with its formula", async (author) => {
  await author.openText("coin.toml", coin);
  await author.tab("Choices");
  const heads = async (): Promise<string> => {
    await author.page.locator(".result:not(.stale)").getByText("From 200,000 samples").waitFor();
    return author.page.locator(".main-pie .value").first().innerText();
  };
  assertNear(await heads(), 50, 0.5);
  await author.edit('"1 - bias"', '"3 * bias"');
  assertNear(await heads(), 25, 0.5);
});

visit("the chosen player changes the odds", async (author) => {
  const doors =
    "* [Left] -> left\n* [Right] -> lose\n== left\n{RANDOM(1, 4) > 1: -> win}\n-> lose\n== win\n-> END\n== lose\n-> END\n";
  await author.openText("doors.ink", doors);
  await author.settle(10_000);
  assertNear((await author.odds()).win, 37.5, 2);
  await author.page.getByLabel("The player").selectOption({ label: "tries for win" });
  assertNear((await author.odds()).win, 75, 2);
  await author.see("The best choices were worked out exactly");
  await author.page.getByLabel("and chooses well").selectOption("50%");
  assertNear((await author.odds()).win, 56.25, 2);
  await author.edit("== win", "== won");
  await author.edit("-> win", "-> won");
  assertNear((await author.odds()).won, 37.5, 2);
});

visit("a route reaches an ending that no thread did, and an impossible one is explained", async (author) => {
  const folder = await author.openText("coin.toml", coin.replace("0.5 ", "0.000001 "));
  await author.settle();
  assert.equal((await author.odds()).heads, "none");
  await author.tab("Routes");
  await author.button("Search").click();
  await author.see("The ending edge can never be reached");
  await author.page
    .locator(".finding", { hasText: "heads can be reached in 2 events" })
    .getByRole("button")
    .click();
  await author.see("It ends at heads, after 2 events");
  assert.match(run(await author.command(), folder), /Ending: heads/);
  await author.edit('{ verb = "heads", inclination = "bias" },', "");
  await author.see("this route no longer fits");
});

visit("the keyboard reaches the sliders, the tabs and a thread, and leaves the editor", async (author) => {
  await author.settle();
  const { keyboard } = author.page;
  const tabTo = async (selector: string): Promise<void> => {
    for (let presses = 0; (await author.page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 30, selector);
      await keyboard.press("Tab");
    }
  };
  await author.page.locator(".cm-content").focus();
  await tabTo("[type=range]");
  await keyboard.press("End");
  assert.equal((await author.odds())["still going"], undefined);
  await tabTo(".outcome");
  await keyboard.press("Enter");
  await author.see("It ends at dance");
  await keyboard.press("Shift+Tab");
  await keyboard.press("ArrowRight");
  await author.see("How the story develops");
});

visit("no view is wider than a small window, in light or in dark", async (author) => {
  await author.settle();
  const papers = new Set<string>();
  for (const [width, colorScheme] of [
    [1024, "dark"],
    [420, "light"],
  ] as const) {
    await author.page.setViewportSize({ width, height: 600 });
    await author.page.emulateMedia({ colorScheme });
    papers.add(await author.page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    for (const tab of await author.page.getByRole("tab").all()) {
      await tab.click();
      await author.rest();
      const spills = await author.page
        .locator("html, .view")
        .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
      assert.deepEqual(spills, [0, 0], `${await tab.innerText()} at ${width}`);
    }
  }
  assert.equal(papers.size, 2);
});

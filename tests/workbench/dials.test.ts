import assert from "node:assert/strict";
import { run } from "./browser.ts";
import { assertNear, coin, visit } from "./visit.ts";

visit("a dragged constant moves the odds, and can be kept in the text and undone", async (author) => {
  await author.openText("coin.toml", coin);
  await author.settle(10_000);
  const slider = author.page.getByRole("slider", { name: "bias" });
  const box = await slider.boundingBox();
  assert.ok(box);
  await author.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await author.page.mouse.down();
  await author.page.mouse.move(box.x + box.width * 0.8, box.y + box.height / 2, { steps: 15 });
  await author.page.mouse.up();
  const dragged = await slider.inputValue();
  assertNear(dragged, 0.8, 0.05);
  assertNear((await author.odds()).heads, 100 * Number(dragged), 2);

  await author.button("Keep bias").click();
  assert.equal(
    (await author.download("Save the story")).bytes.toString(),
    coin.replace("0.5 ", `${dragged} `),
  );
  await author.state("done");
  assert.doesNotMatch(await author.command(), /--set/);
  await author.page.locator(".cm-content").press("Control+z");
  assertNear((await author.odds()).heads, 50, 2);
});

visit("an ink variable, a flag and a typed value with a comma change the odds", async (author) => {
  const story =
    "VAR luck = 2.0 // of 10\nVAR armed = false\n{armed or RANDOM(1, 10) <= luck: -> win}\n-> lose\n== win\n-> END\n== lose\n-> END\n";
  await author.openText("a.ink", story);
  await author.settle(10_000);
  assertNear((await author.odds()).win, 20, 2);
  const typed = author.page.getByLabel("The value of luck");
  await typed.fill("7,0");
  await typed.press("Enter");
  assertNear((await author.odds()).win, 70, 2);
  await author.button("Keep luck").click();
  await author.page.getByRole("checkbox", { name: "armed" }).check();
  assert.equal((await author.odds()).win, "100.00%");
  await author.button("Keep armed").click();
  const saved = (await author.download("Save the story")).bytes.toString();
  assert.equal(saved, story.replace("2.0", "7.0").replace("false", "true"));
});

visit("a pinned result shows what moved, and what did not", async (author) => {
  await author.settle(20_000);
  const before = await author.odds();
  await author.button("Pin to compare").click();
  await author.page.getByRole("slider").fill("0.25");
  assert.equal((await author.odds())["still going"], "none");
  const moved = (name: string): Promise<string> =>
    author.page.locator(".outcome", { hasText: name }).locator(".moved").innerText();
  assertNear(await moved("still going"), -parseFloat(before["still going"] ?? ""), 0.011);
  assert.equal(await moved("dance"), "no clear change");
  await author.button("Unpin").click();
  assert.equal(await author.page.locator(".moved").count(), 0);
});

visit("a sweep draws the shares that its command prints", async (author) => {
  const folder = await author.openText("coin.toml", coin);
  await author.settle(5000);
  await author.tab("Sweep");
  await author.see("5,000 threads at each value");
  const table = run(await author.command(), folder);
  const tips = await author.page.locator(".plot circle title").allTextContents();
  const heads = tips.flatMap((tip) => /^heads at bias ([\d.]+): (.*)/.exec(tip)?.slice(1, 3).join(" ") ?? []);
  assert.equal(heads.length, 11);
  for (const [bias = "", share = ""] of heads.map((point) => point.split(" "))) {
    assertNear(share, 100 * Number(bias), 3);
    assert.match(table, new RegExp(`^ +${bias} .*${share}`, "m"));
  }
});

visit("tune finds the value for a target, as its command does", async (author) => {
  const folder = await author.openText("coin.toml", coin);
  await author.settle(20_000);
  await author.tab("Tune");
  await author.page.getByLabel("% of threads").fill("30");
  await author.page.getByLabel("Outcome", { exact: true }).selectOption("ending:tails");
  await author.button("Find the value").click();
  await author.button("Move the slider there").click();
  const found = await author.page.getByLabel("The value of bias").inputValue();
  assertNear(found, 0.7, 0.015);
  assert.match(run(await author.command(), folder), new RegExp(`bias = ${found} `));
  await author.edit('"1 - bias"', '"0.5"');
  await author.see("This is from before your last change");
});

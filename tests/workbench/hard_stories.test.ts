// Stories that never end, that fill the memory, or whose words look like markup.
import assert from "node:assert/strict";
import { run } from "./browser.ts";
import { coin, visit } from "./visit.ts";

visit("a story that loops without a choice gets a message", async (author) => {
  await author.openText("loop.ink", "-> round\n== round\nAgain.\n-> round\n");
  await author.settle(200);
  assert.deepEqual(await author.odds(), { "still going": "100.00%" });
  await author.see("100.00% loop from here");
});

visit("a run with no end in sight says so, and can be edited or stopped", async (author) => {
  const endless = `max_events = 1000000
[variables]
mood = { per = "pair" }
[actors]
${Array.from({ length: 200 }, (_, actor) => `a${actor} = {}`).join("\n")}
[verbs.talk]
[[verbs.talk.roles]]
who = "true"
options = [{ verb = "talk", among = "true", inclination = "mood[self, target] + uniform(0, 1)" }]
[contexts.start]
verb = "talk"
`;
  await author.openText("talk.toml", endless);
  await author.see("These threads are very long, and may never end");
  await author.button("Stop").click();
  await author.state("stopped");
  await author.button("Play again").click();
  await author.edit("1000000", "3");
  await author.settle(200);
  assert.deepEqual(await author.odds(), { "still going": "100.00%" });
});

visit("text that doubles for ever gets a message", async (author) => {
  await author.openText("grow.ink", 'VAR s = "ab"\n-> grow\n== grow\n~ s = s + s\n-> grow\n');
  await author.settle(200);
  await author.see("a string has grown past the limit");
});

visit(
  "a worker that runs out of memory or crashes gets a message, and the next edit is played",
  async (author) => {
    const cells = Array.from({ length: 15 }, (_, variable) => `v${variable} = { per = "pair", start = 0 }`);
    const actors = Array.from({ length: 500 }, (_, actor) => `a${actor} = {}`);
    const effects = cells.map(
      (_, variable) => `"v${variable}[subject, object] = v${variable}[object, subject] + 0.1"`,
    );
    const sum = cells.map((_, variable) => `v${variable}[self, target]`).join(" + ");
    const crowd = `max_events = 5
[variables]
${cells.join("\n")}
[actors]
${actors.join("\n")}
[verbs.meet]
effects = [${effects.join(", ")}]
roles = [{ options = [{ verb = "meet", among = "true", inclination = "${sum}" }] }]
[contexts.start]
verb = "meet"
`;
    await author.openText("crowd.toml", crowd);
    await author.see("This needs more memory than a page may have");
    await author.openText("coin.toml", coin);
    await author.settle();

    // A worker may be dismissed meanwhile.
    const inWorkers = (act: () => unknown): Promise<unknown> =>
      Promise.allSettled(author.page.workers().map((worker) => worker.evaluate(act)));
    await inWorkers(() => Object.assign(Uint8Array.prototype, { slice: null }));
    await author.page.getByRole("slider").fill("1");
    await author.see("This story is too much for a page");
    await inWorkers(() => Reflect.deleteProperty(Uint8Array.prototype, "slice"));
    await author.page.getByRole("slider").fill("0");
    assert.equal((await author.odds()).tails, "100.00%");
  },
  // Each worker may have 48 MB, in place of 2 GB.
  (context) =>
    context.addInitScript(() => {
      const limit = `{ const grow = WebAssembly.Memory.prototype.grow;
        WebAssembly.Memory.prototype.grow = function (pages) {
          if (this.buffer.byteLength + pages * 65536 > 48e6) throw new RangeError();
          return grow.call(this, pages); } }`;
      globalThis.Blob = class extends Blob {
        constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
          super(options?.type === "text/javascript" ? [limit, ...parts] : parts, options);
        }
      };
    }),
);

visit("markup in names and texts stays text in every view, and in the command", async (author) => {
  const markup = "<img src=x onerror=alert(1)></svg></script>$(false)`&amp;";
  const world = coin
    .replace('"Coin"', `"${markup}"`)
    .replace('name = "coin"', `name = "${markup}"`)
    .replace('{ verb = "heads",', `{ name = "${markup}", text = "${markup}", verb = "heads",`)
    .replaceAll("bias", "__proto__");
  const folder = await author.openText("-$(false) <b>'.toml", world);
  await author.page.getByRole("slider").fill("1");
  await author.settle();
  await author.page.getByRole("heading", { name: markup }).waitFor();
  assert.match(run(await author.command(), folder), /heads +100.00%/);
  const shown: string[] = [];
  for (const tab of await author.page.getByRole("tab").all()) {
    await tab.click();
    for (const button of await author.page.locator("button.main").all()) await button.click();
    await author.rest();
    assert.equal(await author.page.locator("img[src=x], .trouble").count(), 0);
    if ((await author.page.locator("#panel").innerText()).includes("<img src=x"))
      shown.push(await tab.innerText());
  }
  assert.deepEqual(shown, ["Odds", "Thread", "Choices"]);
});

visit("the longest chain of verbs that a world may have fits a browser's stack", async (author) => {
  const verbs = Array.from(
    { length: 15_999 },
    (_, at) => `v${at} = { choices = [{ verb = "v${at + 1}" }] }\n`,
  );
  await author.openText(
    "chain.toml",
    `max_events = 20000\n[verbs]\n${verbs.join("")}v15999 = { ending = true }\n[contexts.start]\nverb = "v0"\n`,
  );
  await author.settle(200);
  assert.deepEqual(await author.odds(), { v15999: "100.00%" });
  assert.match((await author.download("Download the report")).bytes.toString(), /<svg/);
  await author.tab("Routes");
  await author.button("Search").click();
  await author.see("can be reached in 16,000 events");
});

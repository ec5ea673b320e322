// Prints how many seconds an author waits: for the first odds in a new browser, and for new odds after each of
// 20 moves of the tavern's slider, the middle one and the longest. Each wait ends with the next frame.
import { Author, launch } from "../../tests/workbench/browser.ts";

declare global {
  /** Resolves with the time of the frame that first shows current odds. */
  function nextOdds(): Promise<number>;
  var firstOdds: Promise<number>;
}

const browser = await launch();
const context = await browser.newContext();
await context.addInitScript(() => {
  globalThis.nextOdds = () =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".result:not(.stale) .outcome")) return;
        watcher.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      watcher.observe(document, { subtree: true, childList: true, attributes: true });
    });
  globalThis.firstOdds = nextOdds();
});
const { page } = await Author.arrive(context);
const first = await page.evaluate(() => firstOdds);

const moves = await page.getByRole("slider").evaluate(async (slider: HTMLInputElement) => {
  const waits = [];
  for (let move = 1; move <= 20; move++) {
    // Each finds the workers at another stage of the run before. At 0 the threads are longest.
    await new Promise((resolve) => setTimeout(resolve, 40 * move));
    const begun = performance.now();
    slider.valueAsNumber = move % 2 === 0 ? 0 : move / 20;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    waits.push(
      (document.querySelector(".result.stale .outcome") ? await nextOdds() : performance.now()) - begun,
    );
  }
  return waits.sort((a, b) => a - b);
});
console.log([first, moves[moves.length / 2] ?? NaN, moves.at(-1) ?? NaN].map((ms) => ms / 1000).join(" "));
await browser.close();

// Prints the seconds that the page takes to play a story with one worker, from the moment that the number of
// threads is typed until their odds are shown. A shorter run first lets the browser optimise the engine.
//
//   node one_worker.ts STORY THREADS
import { Author, launch } from "../../tests/workbench/browser.ts";

const [story = "", typed = ""] = process.argv.slice(2);
const threads = Number(typed);

const browser = await launch();
const context = await browser.newContext();
await context.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
const author = await Author.arrive(context);
await author.opening(() => author.pick("Files…", story));
await author.settle(threads / 4);

const timing = await author.page.evaluateHandle(
  (awaited) => {
    let begun = 0;
    addEventListener("change", () => (begun = performance.now()), true);
    const ms = new Promise<number>((resolve) => {
      new MutationObserver(() => {
        if (document.querySelector(".status p")?.textContent === awaited) resolve(performance.now() - begun);
      }).observe(document.body, { subtree: true, characterData: true });
    });
    return { ms };
  },
  `${threads.toLocaleString("en")} threads played`,
);
await author.set("Threads to play", typed);
console.log((await timing.evaluate(({ ms }) => ms)) / 1000);
await browser.close();

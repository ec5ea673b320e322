// A test in which an author comes to the page with a browser that has never seen it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { Author, launch } from "./browser.ts";

const browser = await launch();
after(() => browser.close());

export function visit(
  name: string,
  body: (author: Author) => Promise<void>,
  prepare?: (context: BrowserContext) => Promise<unknown>,
): void {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      offline: true,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    try {
      await prepare?.(context);
      const author = await Author.arrive(context);
      await body(author);
      assert.deepEqual(author.alarms, []);
    } finally {
      await context.close();
    }
  });
}

/** It ends at `heads` with the chance `bias`, and else at `tails`. */
export const coin = `title = "Coin"
[constants]
bias = 0.5  # of heads
[verbs.toss]
[[verbs.toss.roles]]
name = "coin"
choose = "weighted"
options = [
  { verb = "heads", inclination = "bias" },
  { verb = "tails", inclination = "1 - bias" },
  { verb = "edge", when = "bias > 2" },
]
[verbs.heads]
ending = true
[verbs.tails]
ending = true
[verbs.edge]
ending = true
[contexts.table]
verb = "toss"
`;

export function assertNear(shown: string | undefined, percent: number, within: number): void {
  assert.ok(
    Math.abs(parseFloat(shown?.replace("≈", "") ?? "") - percent) <= within,
    `${shown ?? "nothing"} is not near ${percent}%`,
  );
}

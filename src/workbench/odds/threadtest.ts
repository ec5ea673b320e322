// A threadtest on every core. Workers play ranges of threads, and the odds are always those of the first so
// many, which is what the command gives for that number of samples.
import type { Answer, Explanation, Odds } from "../crew/calls.ts";
import { cores, type Hand, type Order, withHand } from "../crew/crew.ts";
import { pause } from "../crew/live.ts";
import { project } from "../project/project.ts";

export interface Progress extends Answer<"look"> {
  order: Order;
  planned: number;
  /** What the changes are against. */
  pinned?: Odds;
  /** It comes later than the odds, and may be of fewer threads. */
  explanation?: Explanation & { threads: number };
}

const firstThreads = 200;
/** Nothing else starts before this, so that a dragged slider has the machine to itself. */
const settlingMs = 150;

class Threadtest {
  private readonly begun = performance.now();
  private readonly order: Order;
  private readonly signal: AbortSignal;
  private readonly show: (progress: Progress) => void;
  private progress?: Progress;
  private planned = Infinity;
  private claimed = 0;
  /** Tallies that are not yet in the odds, by their first thread. */
  private readonly played = new Map<number, { tally: Uint8Array; end: number }>();
  private isLooking = false;
  private nextLookMs = 0;
  private nextExplanationMs = settlingMs;

  constructor(order: Order, signal: AbortSignal, show: (progress: Progress) => void) {
    this.order = order;
    this.signal = signal;
    this.show = show;
  }

  async lead(hand: Hand): Promise<void> {
    await this.playRange(hand, firstThreads);
    const openingMs = this.age();
    const helping = Promise.all(Array.from({ length: hand.roomForHelpers() }, () => this.help(openingMs)));
    await Promise.all([this.playOn(hand), helping]);
    await this.explain(hand);
  }

  private age(): number {
    return performance.now() - this.begun;
  }

  private async help(openingMs: number): Promise<void> {
    await pause(settlingMs);
    // A helper must first read the story and find its player, which may take longer than what is left.
    const leftMs = ((this.age() - openingMs) * (this.planned - this.claimed)) / this.claimed;
    if (leftMs <= openingMs) return;
    await withHand(this.order, this.signal, async (hand) => {
      await hand.ask("play", { begin: 0, end: 0 });
      await this.playOn(hand);
    });
  }

  private async playOn(hand: Hand): Promise<void> {
    for (let size = 4 * firstThreads; this.claimed < this.planned;) {
      const tookMs = await this.playRange(hand, size);
      // A short range is soon out of the way after an edit, and a long one costs less to hand over.
      const wantedMs = Math.min(Math.max(30, this.age() / 8), 200);
      size = roundedDown(size * Math.min(Math.max(1, wantedMs / tookMs), 4));
      if (this.age() > this.nextExplanationMs) await this.explain(hand);
    }
  }

  /** Returns the milliseconds that the playing took. */
  private async playRange(hand: Hand, size: number): Promise<number> {
    const begin = this.claimed;
    const before = this.age();
    this.claimed += Math.min(size, Math.max(firstThreads, roundedDown((this.planned - begin) / cores)));
    const { planned, ...part } = await hand.ask("play", { begin, end: this.claimed });
    const tookMs = this.age() - before;
    this.planned = planned;
    this.played.set(begin, part);
    // Drawing takes time from the workers, and the odds move less and less.
    if (this.age() >= this.nextLookMs || this.claimed >= planned) await this.look(hand);
    return tookMs;
  }

  private async look(hand: Hand): Promise<void> {
    while (!this.isLooking && this.played.has(this.progress?.odds.threads ?? 0)) {
      const tallies = this.progress ? [this.progress.tally] : [];
      let threads = this.progress?.odds.threads ?? 0;
      for (let part; (part = this.played.get(threads)); threads = part.end) {
        tallies.push(part.tally);
        this.played.delete(threads);
      }
      this.isLooking = true;
      const pinned = project.peek().pinned?.odds;
      const seen = await hand.ask("look", { tallies, threads, pinned });
      this.isLooking = false;
      this.nextLookMs = this.age() + Math.min(this.age() / 2, 500);
      this.show(
        (this.progress = { ...this.progress, ...seen, pinned, order: this.order, planned: this.planned }),
      );
    }
  }

  private async explain(hand: Hand): Promise<void> {
    const seen = this.progress;
    if (!seen || seen.explanation?.threads === seen.odds.threads) return;
    const begun = this.age();
    this.nextExplanationMs = Infinity;
    const { threads } = seen.odds;
    const explanation = { ...(await hand.ask("explain", { tallies: [seen.tally], threads })), threads };
    // It is made again as the threads grow, with a twentieth of the time at most.
    this.nextExplanationMs = Math.max(3 * begun, begun + 20 * (this.age() - begun));
    this.show((this.progress = { ...seen, ...this.progress, explanation }));
  }
}

// So that the count of threads reads as a round number.
function roundedDown(threads: number): number {
  return Math.floor(threads / 100) * 100;
}

export function threadtest(
  order: Order,
  signal: AbortSignal,
  show: (progress: Progress) => void,
): Promise<void> {
  return withHand(order, signal, (hand) => new Threadtest(order, signal, show).lead(hand));
}

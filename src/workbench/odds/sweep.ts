// The odds at each value of one constant, first roughly and then in full.
import type { Answer, Flag, Odds } from "../crew/calls.ts";
import { ask, type Hand, type Order, withHand } from "../crew/crew.ts";

export interface SweepOrder extends Order {
  constant: string;
  values: string;
  rounds: number[];
}

export type Chart = Answer<"sweepChart"> & { threads: number; command: string };

async function oddsAt(hand: Hand, flags: Flag[], threads: number): Promise<Odds> {
  const { tally } = await hand.ask("play", { flags, begin: 0, end: threads });
  return (await hand.ask("look", { flags, tallies: [tally], threads })).odds;
}

export async function sweep(
  order: SweepOrder,
  signal: AbortSignal,
  show: (chart: Chart) => void,
): Promise<void> {
  const { constant } = order;
  for (const threads of order.rounds) {
    const flags: Flag[] = [...order.flags, ["--samples", String(threads)]];
    const swept: Order = { ...order, flags: [...flags, ["--sweep", `${constant}=${order.values}`]] };
    const { points: waiting, command } = await ask(swept, signal, "sweepPlan", {});
    const points: { value: number; odds: Odds }[] = [];
    const playNext = async (hand: Hand): Promise<void> => {
      const point = waiting.shift();
      if (point)
        points.push({
          value: point.value,
          odds: await oddsAt(hand, [...flags, ["--set", point.set]], threads),
        });
    };
    const playOn = async (hand: Hand): Promise<void> => {
      while (waiting.length > 0) await playNext(hand);
    };
    await withHand(swept, signal, async (hand) => {
      await playNext(hand);
      const helpers = Math.min(hand.roomForHelpers(), waiting.length - 1);
      await Promise.all([
        playOn(hand),
        ...Array.from({ length: helpers }, () => withHand(swept, signal, playOn)),
      ]);
    });
    points.sort((a, b) => a.value - b.value);
    show({ ...(await ask(swept, signal, "sweepChart", { constant, points })), threads, command });
  }
}

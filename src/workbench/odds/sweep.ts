// The odds at each value of one constant, first roughly and then in full.
import type { Answer, Flag, Odds } from "../crew/calls.ts";
import { ask, cores, type Hand, type Order, withHand } from "../crew/crew.ts";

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
    const play = async (hand: Hand): Promise<void> => {
      for (let point; (point = waiting.shift());)
        points.push({
          value: point.value,
          odds: await oddsAt(hand, [...flags, ["--set", point.set]], threads),
        });
    };
    await Promise.all(
      Array.from({ length: Math.min(cores, waiting.length) }, () => withHand(swept, signal, play)),
    );
    points.sort((a, b) => a.value - b.value);
    show({ ...(await ask(swept, signal, "sweepChart", { constant, points })), threads, command });
  }
}

// The workers. Work borrows one for as long as it needs it, and stale work is cut off.
import { bytesOf, type StoryFile } from "../project/files.ts";
import type { Answer, Call, Calls, Words } from "./calls.ts";
import { Engine } from "./engine.ts";

export const cores = Math.max(1, navigator.hardwareConcurrency);

/** An engine cannot be interrupted, so stale work that takes longer than this costs the worker its life. */
const graceMs = 150;
const mostBytes = 2 ** 31;
const mostIdleBytes = 256 << 20;

/** A command, with the files that it reads. */
export interface Order extends Words {
  files: readonly StoryFile[];
}

export interface Hand {
  /** Asks about the order, unless the call has words of its own. */
  ask<Name extends keyof Calls>(
    name: Name,
    call: Omit<Call<Name>, keyof Words> & Partial<Words>,
  ): Promise<Answer<Name>>;
  /** How many others could work beside it, if each takes as much memory. */
  roomForHelpers(): number;
}

interface Member {
  engine: Engine;
  files?: readonly StoryFile[];
  words?: string;
}

const idle: Member[] = [];

// Best is one that has played this order, since finding a player can take long.
function hire(order: Order, words: string): Member {
  const fit = (member: Member): number => (member.files !== order.files ? 0 : member.words === words ? 2 : 1);
  idle.sort((a, b) => fit(a) - fit(b));
  const member = idle.pop() ?? { engine: new Engine() };
  // A spare one is always ready for the next edit.
  if (idle.length === 0) idle.push({ engine: new Engine() });
  return member;
}

async function dismiss(member: Member): Promise<void> {
  const { engine } = member;
  const timer = setTimeout(() => {
    engine.stop();
  }, graceMs);
  await engine.idle;
  clearTimeout(timer);
  if (engine.isDead || engine.memory > mostIdleBytes || idle.length > cores + 1) engine.stop();
  else idle.push(member);
}

/** Throws the signal's reason as soon as it is aborted. */
export async function withHand<Result>(
  order: Order,
  signal: AbortSignal,
  work: (hand: Hand) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const { story, flags, files } = order;
  const words = JSON.stringify([story, flags]);
  const member = hire(order, words);
  const hand: Hand = {
    async ask(name, call) {
      signal.throwIfAborted();
      const answer = await member.engine.ask(name, { story, flags, ...call } as Call<typeof name>);
      signal.throwIfAborted();
      return answer;
    },
    roomForHelpers: () => Math.max(1, Math.min(cores, Math.floor(mostBytes / member.engine.memory))) - 1,
  };
  const prepare = async (): Promise<void> => {
    member.words = words;
    if (member.files === files) return;
    member.files = undefined;
    await hand.ask("files", { files: files.map((file) => ({ path: file.path, bytes: bytesOf(file) })) });
    member.files = files;
  };
  const finished = new AbortController();
  try {
    return await new Promise<Result>((resolve, reject) => {
      const abort = (): void => {
        reject(signal.reason as Error);
      };
      signal.addEventListener("abort", abort, { signal: finished.signal });
      prepare()
        .then(() => work(hand))
        .then(resolve, reject);
    });
  } finally {
    finished.abort();
    void dismiss(member);
  }
}

export function ask<Name extends keyof Calls>(
  order: Order,
  signal: AbortSignal,
  name: Name,
  call: Omit<Call<Name>, keyof Words>,
): Promise<Answer<Name>> {
  return withHand(order, signal, (hand) => hand.ask(name, call as Parameters<typeof hand.ask<Name>>[1]));
}

// One worker, with the engine in it.
import type { Answer, Call, Calls, Problem, Reply } from "./calls.ts";

/** What stopped some work, in words for the author. */
export class Trouble extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[] | string) {
    const all = typeof problems === "string" ? [{ message: problems, span: null }] : problems;
    super(all[0]?.message);
    this.problems = all;
  }
}

export function problemsOf(failure: unknown): Problem[] {
  if (failure instanceof Trouble) return failure.problems;
  return [{ message: failure instanceof Error ? failure.message : String(failure), span: null }];
}

async function compile(): Promise<WebAssembly.Module> {
  const letters = atob(ENGINE);
  const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile().catch(() => {
  throw new Trouble("This browser cannot run the workbench. A current Chrome, Edge or Firefox can.");
});
const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

export class Engine {
  /** The bytes that it has taken. It never gives any back. */
  memory = 0;
  isDead = false;
  /** Settles once it has answered all that it was asked. */
  idle: Promise<unknown>;

  private readonly worker = new Worker(script);
  private readonly ready: Promise<void>;
  private receive?: (reply: Reply) => void;

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive?.(data);
    this.worker.onerror = (event) => {
      this.stop(event.message);
    };
    this.ready = compiled.then((module) => {
      this.worker.postMessage(module);
    });
    this.idle = this.ready.catch(() => null);
  }

  ask<Name extends keyof Calls>(name: Name, call: Call<Name>): Promise<Answer<Name>> {
    const answer = this.idle.then(() => this.send({ ...call, name }));
    this.idle = answer.catch(() => null);
    return answer as Promise<Answer<Name>>;
  }

  stop(cause = "it was stopped"): void {
    this.isDead = true;
    this.worker.terminate();
    this.receive?.({ crash: cause, memory: 0 });
  }

  private async send(call: object): Promise<unknown> {
    await this.ready;
    const reply = await new Promise<Reply>((resolve) => {
      this.receive = resolve;
      if (this.isDead) this.stop();
      this.worker.postMessage(call);
    });
    this.memory = reply.memory;
    if ("answer" in reply) return reply.answer;
    if ("problems" in reply) throw new Trouble(reply.problems);
    this.stop();
    throw new Trouble(
      `This story is too much for a page (${reply.crash}). Your text is safe, and the oddsmith program may manage it.`,
    );
  }
}

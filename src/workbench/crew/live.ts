// A result that follows its question. It knows which question it answers, so it cannot pass for current once
// that has changed.
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Problem } from "./calls.ts";
import type { Order } from "./crew.ts";
import { problemsOf } from "./engine.ts";

/** While a slider is dragged, work is given this long to show something before the next value replaces it. */
const patienceMs = 120;
const slowMs = 3000;

export function isSameOrder(a: Order | null, b: Order | null): boolean {
  const words = (order: Order | null): string => JSON.stringify({ ...order, files: null });
  return a?.files === b?.files && words(a) === words(b);
}

export type Work<Question, Result> = (
  question: Question,
  signal: AbortSignal,
  show: (result: Result) => void,
) => Promise<void>;

export class Live<Question extends Order, Result> {
  /** The latest, which may be stale. */
  readonly result: ReadonlySignal<Result | undefined> = computed(() => this.shown.value?.result);
  readonly isCurrent = computed(
    () => this.asked.value !== null && this.shown.value?.question === this.asked.value,
  );
  /** Of the current question. */
  readonly problems: ReadonlySignal<Problem[]> = computed(() => this.ending()?.problems ?? []);
  readonly isStopped = computed(() => this.ending()?.isStopped ?? false);
  readonly isWorking = computed(() => this.asked.value !== null && this.ending() === undefined);
  readonly isSlow = computed(
    () => this.isWorking.value && !this.isCurrent.value && this.slow.value === this.asked.value,
  );

  private readonly asked: ReadonlySignal<Question | null>;
  private readonly shown = signal<{ question: Question; result: Result }>();
  private readonly ended = signal<{ question: Question; problems?: Problem[]; isStopped?: boolean }>();
  private readonly slow = signal<Question>();
  private readonly work: Work<Question, Result>;
  private running?: { control: AbortController; firstResult: Promise<unknown> };
  private waiting?: object;

  /** Work starts once the question has stood for `quietMs`. There is none while it is null. */
  constructor(question: () => Question | null, work: Work<Question, Result>, quietMs = (): number => 0) {
    let last: Question | null = null;
    this.asked = computed(() => {
      const next = question();
      // A question that comes back unchanged, as when its tab is opened again, is answered already.
      const known = [last, this.ended.peek()?.question ?? null].find((other) => isSameOrder(other, next));
      return (last = known ?? next);
    });
    this.work = work;
    effect(() => {
      const asked = this.asked.value;
      untracked(() => void this.follow(asked, quietMs()));
    });
  }

  stop(): void {
    const question = this.asked.peek();
    this.waiting = undefined;
    this.running?.control.abort();
    if (question) this.ended.value = { question, isStopped: true };
  }

  restart(): void {
    this.ended.value = undefined;
    void this.follow(this.asked.peek(), 0);
  }

  /** For another story, of which the old result says nothing. */
  forget(): void {
    this.running?.control.abort();
    this.shown.value = undefined;
    this.restart();
  }

  private ending(): { problems?: Problem[]; isStopped?: boolean } | undefined {
    return this.ended.value?.question === this.asked.value ? this.ended.value : undefined;
  }

  private async follow(question: Question | null, quietMs: number): Promise<void> {
    const turn = (this.waiting = {});
    if (question) await this.running?.firstResult;
    if (this.waiting !== turn) return;
    this.running?.control.abort();
    if (!question || this.ended.value?.question === question) return;
    if (quietMs > 0) await pause(quietMs);
    if (this.waiting === turn) await this.run(question);
  }

  private async run(question: Question): Promise<void> {
    const control = new AbortController();
    let tellShown = (): void => undefined;
    const shown = new Promise<void>((resolve) => (tellShown = resolve));
    this.running = { control, firstResult: Promise.race([shown, pause(patienceMs)]) };
    this.ended.value = undefined;
    void pause(slowMs).then(() => {
      if (!control.signal.aborted) this.slow.value = question;
    });
    let problems: Problem[] = [];
    try {
      await this.work(question, control.signal, (result) => {
        if (!control.signal.aborted) this.shown.value = { question, result };
        tellShown();
      });
    } catch (failure) {
      problems = problemsOf(failure);
    }
    tellShown();
    if (control.signal.aborted) return;
    control.abort();
    this.ended.value = { question, problems };
  }
}

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

// The frame of a result that takes time.
import type { ComponentChildren, JSX } from "preact";
import type { Order } from "../crew/crew.ts";
import type { Live } from "../crew/live.ts";
import { Sentence } from "./telling.tsx";

interface AnsweredProps<Result> {
  work: Pick<
    Live<Order, Result>,
    "result" | "isCurrent" | "isWorking" | "isStopped" | "problems" | "stop" | "restart"
  >;
  /** What it says while it works. */
  doing: string;
  children: (result: Result) => ComponentChildren;
}

/** A result, faded while it is not of the story as it stands, over a line that says how the work is going. */
export function Answered<Result>({ work, doing, children }: AnsweredProps<Result>): JSX.Element {
  const result = work.result.value;
  const isStale = result !== undefined && !work.isCurrent.value;
  return (
    <>
      {work.problems.value.map(({ message }) => (
        <p class="trouble" role="alert">
          <Sentence text={message} />
        </p>
      ))}
      {result !== undefined && <div class={isStale ? "result stale" : "result"}>{children(result)}</div>}
      <p class="doing" role="status">
        {work.isWorking.value ? (
          <>
            {doing}{" "}
            <button class="plain" onClick={() => work.stop()}>
              Stop
            </button>
          </>
        ) : work.isStopped.value ? (
          <>
            Stopped.{" "}
            <button class="plain" onClick={() => work.restart()}>
              Start again
            </button>
          </>
        ) : (
          isStale && "This is from before your last change."
        )}
      </p>
    </>
  );
}

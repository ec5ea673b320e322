// The flow diagram, in which a box leads to its line.
import type { JSX } from "preact";
import { goTo } from "../editor/editor.ts";
import { contents, explainedThreads, explanation, isExplained } from "../odds/story.ts";
import { Drawn } from "./telling.tsx";

function goToBox({ target }: MouseEvent): void {
  const box = target instanceof Element ? target.closest(".box") : null;
  // A long name is drawn on several lines.
  const name = [...(box?.querySelectorAll(".verb") ?? [])].map((line) => line.textContent).join("");
  const place = contents.value?.plot.find((each) => each.name === name)?.place;
  if (place) goTo(place);
}

export function FlowView(): JSX.Element {
  return (
    <>
      <h2>How the story develops</h2>
      <p class="guide">
        An arrow says how often it is taken: 65% is 65 times in 100 threads, and 3× is three times in each.
        Sand-coloured arrows lead back.
        {contents.value?.isInk &&
          " Only knots where the reader chooses or a thread stops have a box; the margin has the others."}
        {explainedThreads.value && ` This is of ${explainedThreads.value}.`}
      </p>
      <div class={isExplained.value ? "result" : "result stale"} onClick={goToBox}>
        <Drawn html={explanation.value?.flow ?? ""} />
      </div>
    </>
  );
}

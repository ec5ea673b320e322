// Crawford's quicktest of one role, whose pies follow every edit.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Answer, Flag } from "../crew/calls.ts";
import { type Order, withHand } from "../crew/crew.ts";
import { contents, live, orderWith } from "../odds/story.ts";
import { Answered } from "./answered.tsx";
import { Choice } from "./controls.tsx";
import { Command, Drawn, Findings } from "./telling.tsx";
import { tab } from "./tabs.ts";

/** The samples, and the threads that are watched to set play beside them. */
const rounds = [
  ["4096", "200"],
  ["200000", "10000"],
] as const;

const chosenRole = signal("");
const role = computed(() => {
  const roles = contents.value?.roles ?? [];
  return roles.includes(chosenRole.value) ? chosenRole.value : roles[0];
});

const testing = live<Order, Answer<"quicktest">>(
  // With a start, only the roles of its first event could be tested.
  () =>
    tab.value === "Choices" && role.value ? orderWith(["sliders", "seed"], [["--role", role.value]]) : null,
  (order, signal, show) =>
    withHand(order, signal, async (hand) => {
      for (const [samples, watched] of rounds) {
        const flags: Flag[] = [...order.flags, ["--samples", samples], ["--watch", watched]];
        show(await hand.ask("quicktest", { flags }));
      }
    }),
);

export function ChoicesView(): JSX.Element {
  if (role.value === undefined) {
    const why = contents.value?.isInk
      ? "In ink the reader makes every choice, and the margin shows how often each is taken."
      : "This story has no role with options yet.";
    return (
      <p class="guide">A quicktest shows how often a role in a storyworld takes each of its options. {why}</p>
    );
  }
  return (
    <>
      <div class="titled">
        <h2>One role's choice</h2>
        <Choice
          label="Role"
          value={role.value}
          options={contents.value?.roles ?? []}
          onChoose={(name) => (chosenRole.value = name)}
        />
      </div>
      <p class="guide">
        A quicktest tries the role's formulas on every kind of person and mood. Edit one, and the pies move.
      </p>
      <Answered work={testing} doing="Testing…">
        {({ html, findings, command }) => (
          <>
            <Drawn html={html} />
            <Findings findings={findings} />
            <Command text={command} />
          </>
        )}
      </Answered>
    </>
  );
}

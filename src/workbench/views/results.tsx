// The side of the page that has the odds, with a tab for each way to look at them.
import type { JSX } from "preact";
import { ChoicesView } from "./choices.tsx";
import { FlowView } from "./flow.tsx";
import { OddsView } from "./odds.tsx";
import { Playing } from "./playing.tsx";
import { RoutesView } from "./routes.tsx";
import { SweepView } from "./sweep.tsx";
import { tab, type TabName, tabNames } from "./tabs.ts";
import { ThreadView } from "./thread.tsx";
import { TuneView } from "./tune.tsx";

const views: Record<TabName, () => JSX.Element | null> = {
  Odds: OddsView,
  Thread: ThreadView,
  Flow: FlowView,
  Choices: ChoicesView,
  Sweep: SweepView,
  Tune: TuneView,
  Routes: RoutesView,
};

function moveAmongTabs({ key }: KeyboardEvent): void {
  const at = tabNames.indexOf(tab.value);
  const places = new Map([
    ["ArrowLeft", at - 1],
    ["ArrowRight", at + 1],
    ["Home", 0],
    ["End", -1],
  ]);
  tab.value = tabNames.at((places.get(key) ?? at) % tabNames.length) ?? tab.value;
  if (places.has(key)) document.getElementById(`tab-${tab.value}`)?.focus();
}

export function Results(): JSX.Element {
  const View = views[tab.value];
  return (
    <section class="results" aria-label="The odds">
      <Playing />
      <div class="tabs" role="tablist" onKeyDown={moveAmongTabs}>
        {tabNames.map((name) => (
          <button
            role="tab"
            id={`tab-${name}`}
            aria-controls="panel"
            aria-selected={name === tab.value}
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`} tabIndex={-1}>
        <div class="view" key={tab.value}>
          <View />
        </div>
      </div>
    </section>
  );
}

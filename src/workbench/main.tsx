// Starts the page.
import "../oddsmith/report/html/templates/page.css";
import "./styles/frame.css";
import "./styles/writing.css";
import "./styles/results.css";
import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { startKeeping } from "./project/keeping.ts";
import { attempt } from "./project/notice.ts";
import { openDropped } from "./project/opening.ts";
import { project } from "./project/project.ts";
import { saveFiles } from "./project/saving.ts";
import { Header, Notice } from "./views/header.tsx";
import { Results } from "./views/results.tsx";
import { Writing } from "./views/writing.tsx";

const isDropping = signal(false);

function Page(): JSX.Element {
  return (
    <>
      <Header />
      <main>
        <Writing />
        <Results />
      </main>
      <Notice />
      {isDropping.value && <p class="dropping">Drop a story, or its folder, to open it</p>}
    </>
  );
}

// It comes before the editor, which would paste a dropped file into the text.
function takeDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  isDropping.value = event.type === "dragover";
  if (event.type === "drop") attempt(openDropped(event.dataTransfer));
}

function saveByKey(event: KeyboardEvent): void {
  // On a keyboard of another script, it is the key where S would be.
  const isS = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
  if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  saveFiles();
}

void startKeeping().then(() => {
  document.body.replaceChildren();
  render(<Page />, document.body);
  effect(() => {
    document.title = `${project.value.name} · Oddsmith`;
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, takeDrag, true);
  addEventListener("keydown", saveByKey);
});

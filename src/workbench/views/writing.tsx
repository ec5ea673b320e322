// The author's side of the page: the files, the editor, and what is wrong with the text.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Problem } from "../crew/calls.ts";
import { goTo, paths, showFile, shownFile, shownPath, view } from "../editor/editor.ts";
import { contents, explainedThreads, explanation, isExplained, problems, warnings } from "../odds/story.ts";
import { fileOfText, folderOf, isEditable, stemOf } from "../project/files.ts";
import { open } from "../project/keeping.ts";
import { attempt } from "../project/notice.ts";
import { change, newProject, play, project } from "../project/project.ts";
import { Dials } from "./dials.tsx";
import { Choice } from "./controls.tsx";
import { Sentence } from "./telling.tsx";

function addInkFile(): void {
  const typed = prompt("The new file's name, to INCLUDE in the story:")?.trim();
  if (!typed) return;
  const { files, story } = project.value;
  const name = typed.replace(/^.*[/\\]/, "").replace(/(\.ink)?$/i, ".ink");
  const path = folderOf(story) + name;
  const known = files.find((file) => file.path.toLowerCase() === path.toLowerCase());
  if (!known) change({ files: [...files, fileOfText(path, "")] });
  showFile(known?.path ?? path);
}

/** Of unreached lines that follow each other, only the first. */
const troubles = computed(() =>
  (explanation.value?.margin ?? [])
    .filter(({ share, note }, at, all) => note !== "" || (share === 0 && all[at - 1]?.share !== 0))
    .map(({ place }) => place),
);

function goToNextTrouble(): void {
  const { doc, selection } = view.state;
  const here = doc.lineAt(selection.main.head).number;
  const all = troubles.value;
  const next =
    all.find(({ file, line }) => file === shownPath.value && line > here) ??
    all[all.findLastIndex(({ file }) => file === shownPath.value) + 1] ??
    all[0];
  if (next) goTo(next);
}

function FileBar(): JSX.Element {
  const { stories, story } = project.value;
  return (
    <div class="file-bar">
      {paths.value.length > 1 ? (
        <Choice label="File" value={shownPath.value} options={paths.value} onChoose={showFile} />
      ) : (
        <bdi class="file-name">{shownPath.value}</bdi>
      )}
      {stories.length > 1 && <Choice label="Play" value={story} options={stories} onChoose={play} />}
      {/\.ink$/i.test(story) && (
        <button class="plain" onClick={addInkFile}>
          New file…
        </button>
      )}
      <small>
        {explainedThreads.value
          ? `Margin: of ${explainedThreads.value}`
          : "Margin: how many threads reach the line"}
      </small>
      {troubles.value.length > 0 && (
        <button
          class="plain"
          title="Go to the next line that is never reached, or where threads die or loop"
          onClick={goToNextTrouble}
        >
          Next mark
        </button>
      )}
    </div>
  );
}

function WhyReadOnly(): JSX.Element | null {
  const file = shownFile.value;
  const imported = contents.value?.imported;
  if (file && !isEditable(file))
    return (
      <p class="banner">
        This file is not UTF-8, so editing it here would lose letters. Save it as UTF-8 in your own editor.
      </p>
    );
  if (file || !imported) return null;
  const name = `${stemOf(project.value.story)}.toml`;
  return (
    <p class="banner">
      This is your SweepWeave project as Oddsmith reads it.{" "}
      <button onClick={() => attempt(open(newProject(name, [fileOfText(name, imported.text)])))}>
        Edit a copy as a storyworld
      </button>
    </p>
  );
}

function Listed({ problem: { message, span }, colour }: { problem: Problem; colour: string }): JSX.Element {
  const file = project.value.files.length > 1 ? `${span?.file ?? ""}, line` : "Line";
  return (
    <li class={colour}>
      {span && (
        <button class="plain" onClick={() => goTo(span)}>
          {file} {span.line}
        </button>
      )}
      <span>
        <Sentence text={message} />
      </span>
    </li>
  );
}

function holdEditor(holder: HTMLElement | null): void {
  holder?.append(view.dom);
}

export function Writing(): JSX.Element {
  return (
    <section class="writing" aria-label="The story">
      <FileBar />
      <WhyReadOnly />
      <div class={isExplained.value ? "editor" : "editor stale-margin"} ref={holdEditor} />
      <ul class="problems" aria-label="Mistakes" aria-live="polite">
        {problems.value.map((problem) => (
          <Listed problem={problem} colour="red" />
        ))}
        {warnings.value.map((problem) => (
          <Listed problem={problem} colour="orange" />
        ))}
      </ul>
      <Dials />
    </section>
  );
}

// The top of the page: which story this is, how to open another, and how to take the work away.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { contents, playing } from "../odds/story.ts";
import { fileOfText } from "../project/files.ts";
import { cannotKeep, forget, isKept, open, others, reopen } from "../project/keeping.ts";
import { attempt, notice } from "../project/notice.ts";
import { openPicked } from "../project/opening.ts";
import { exampleProject, isEdited, newProject, project } from "../project/project.ts";
import { copyCommand, saveFiles, saveReport } from "../project/saving.ts";
import * as shelf from "../project/shelf.ts";
import { examples } from "./examples.ts";
import { Menu } from "./controls.tsx";
import { Sentence } from "./telling.tsx";
import { starters } from "./starters.ts";

const shelved = signal<shelf.Card[]>([]);

function listShelf(): void {
  attempt(others().then((cards) => (shelved.value = cards)));
}

function pick(isFolder: boolean): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: isFolder,
  });
  input.onchange = () => {
    attempt(openPicked([...(input.files ?? [])]));
  };
  input.click();
}

function Shelved({ card }: { card: shelf.Card }): JSX.Element {
  const when = new Date(card.keptAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const remove = (): void => {
    if (!shelf.hasWork(card) || confirm(`Remove your work on ${card.name} from this browser for good?`))
      attempt(forget(card.id));
  };
  return (
    <div class="shelved">
      <button class="item" onClick={() => attempt(reopen(card.id))}>
        <bdi>{card.name}</bdi> <small>{isEdited(card) ? `edited, ${when}` : when}</small>
      </button>
      <button
        class="plain"
        aria-label={`Remove ${card.name}`}
        title="Remove it from this browser"
        onClick={remove}
      >
        ×
      </button>
    </div>
  );
}

function OpenMenu(): JSX.Element {
  return (
    <Menu label="Open" onOpen={listShelf}>
      <button class="item" onClick={() => pick(false)}>
        Files… <small>a storyworld, ink or a SweepWeave project</small>
      </button>
      <button class="item" onClick={() => pick(true)}>
        A folder… <small>or drop either on this page</small>
      </button>
      {starters.map(({ file, title, text }) => (
        <button class="item" onClick={() => attempt(open(newProject(file, [fileOfText(file, text)])))}>
          {title}
        </button>
      ))}
      {shelved.value.length > 0 && <h3>Kept in this browser</h3>}
      {shelved.value.map((card) => (
        <Shelved card={card} />
      ))}
      <h3>Examples</h3>
      {examples.map(({ file, title, about }) => (
        <button class="item" onClick={() => attempt(open(exampleProject(file)))}>
          {title} <small>{about}</small>
        </button>
      ))}
      <details>
        <summary>Licences</summary>
        <pre class="licences">{NOTICES}</pre>
      </details>
    </Menu>
  );
}

function SaveMenu(): JSX.Element {
  const progress = playing.isCurrent.value ? playing.result.value : undefined;
  const item = (
    label: string,
    about: string,
    act: (current: NonNullable<typeof progress>) => Promise<void>,
  ): JSX.Element => (
    <button
      class="item"
      disabled={!progress}
      onClick={() => {
        if (progress) attempt(act(progress));
      }}
    >
      {label} <small>{about}</small>
    </button>
  );
  return (
    <Menu label="Save">
      <button class="item" onClick={saveFiles}>
        Save the story{" "}
        <small>{project.value.files.length > 1 ? "all its files, as a zip" : "with your edits"}</small>
      </button>
      {item("Download the report", "a page to read or send", (current) => saveReport(current, "html"))}
      {item("Download the figures", "as JSON", (current) => saveReport(current, "json"))}
      {item("Copy the command", "which gives these very odds", (current) => copyCommand(current.command))}
    </Menu>
  );
}

export function Header(): JSX.Element {
  const title = contents.value?.title ?? "";
  const keeping = cannotKeep.value
    ? "This browser cannot keep your work. Save it before you leave."
    : isEdited(project.value) && (isKept() ? "Edited, and kept in this browser" : "Edited");
  return (
    <header>
      <p class="brand">
        <b>Oddsmith</b>
      </p>
      <h1 dir="auto">{title === "" ? project.value.name : title}</h1>
      <p class={cannotKeep.value ? "keeping trouble" : "keeping"}>{keeping}</p>
      <OpenMenu />
      <SaveMenu />
    </header>
  );
}

export function Notice(): JSX.Element {
  const { text, isTrouble, action } = notice.value ?? {};
  return (
    <div role="status">
      {text !== undefined && (
        <div class={isTrouble ? "notice red" : "notice blue"}>
          <p>
            <Sentence text={text} />
          </p>
          {action && <button onClick={() => attempt(action.act())}>{action.label}</button>}
          <button class="plain" aria-label="Close" onClick={() => (notice.value = undefined)}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

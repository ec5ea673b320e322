// What the engine tells, on the page: its sentences with their links, its findings, charts and commands.
import type { ComponentChildren, JSX } from "preact";
import type { Finding, Place } from "../crew/calls.ts";
import { goTo, paths } from "../editor/editor.ts";
import { folderOf } from "../project/files.ts";
import { attempt } from "../project/notice.ts";
import { project } from "../project/project.ts";
import { copyCommand } from "../project/saving.ts";
import { inPageWords } from "./wording.ts";

export function Link({ place, children }: { place: Place | null; children: ComponentChildren }): JSX.Element {
  if (!place) return <bdi>{children}</bdi>;
  return (
    <a
      href="#"
      dir="auto"
      title={`Line ${place.line} of ${place.file}`}
      onClick={(event) => {
        event.preventDefault();
        goTo(place);
      }}
    >
      {children}
    </a>
  );
}

/** The place that `words` end with, as in "dies at house.ink" and 12. */
function placeAfter(words: string, line: number): { place: Place; name: string } | undefined {
  const folder = folderOf(project.value.story);
  const found = paths.value
    .flatMap((file) =>
      [file, file.startsWith(folder) ? file.slice(folder.length) : file].map((name) => ({
        file,
        name: name.normalize(),
      })),
    )
    .filter(({ name }) => words.slice(-name.length).toLowerCase() === name.toLowerCase())
    .sort((a, b) => b.name.length - a.name.length)[0];
  return found && { place: { file: found.file, line }, name: words.slice(-found.name.length) };
}

function withLinks(text: string): ComponentChildren[] {
  return text
    .normalize()
    .split(/(?<=:\d+)(?!\d)/)
    .flatMap((piece) => {
      const [, words = "", line = ""] = /^(.*):(\d+)$/s.exec(piece) ?? [];
      const found = line === "" ? undefined : placeAfter(words, Number(line));
      if (!found) return [piece];
      return [words.slice(0, -found.name.length), <Link place={found.place}>{`${found.name}:${line}`}</Link>];
    });
}

/** One of the engine's, in which code stands between backticks and a place is "file:line". */
export function Sentence({ text }: { text: string }): JSX.Element {
  return (
    <>
      {inPageWords(text)
        .split(/`([^`]*)`/)
        .map((piece, at) => (at % 2 === 1 ? <code>{piece}</code> : withLinks(piece)))}
    </>
  );
}

export function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <div class="findings">
      {findings.map(({ colour, label, headline, details }) => (
        <article class={`finding ${colour}`}>
          <p class="label">{label}</p>
          <p class="headline">
            <Sentence text={headline} />
          </p>
          {details.map((detail) => (
            <p>
              <Sentence text={detail} />
            </p>
          ))}
        </article>
      ))}
    </div>
  );
}

/** Only for markup from the reports' templates, which escape every text. */
export function Drawn({ html }: { html: string }): JSX.Element {
  return (
    <div
      class="drawn"
      dangerouslySetInnerHTML={{ __html: html.replace("<code>--dot</code> has everything.", "") }}
    />
  );
}

export function Command({ text }: { text: string }): JSX.Element {
  return (
    <details class="command">
      <summary>The command that gives this</summary>
      <pre>{text}</pre>
      <button onClick={() => attempt(copyCommand(text))}>Copy</button>
    </details>
  );
}

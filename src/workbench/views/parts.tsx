// The small pieces that several views are made of.
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Finding, Outcome, Place } from "../crew/calls.ts";
import type { Order } from "../crew/crew.ts";
import type { Live } from "../crew/live.ts";
import { goTo, paths } from "../editor/editor.ts";
import { attempt } from "../project/notice.ts";
import { project } from "../project/project.ts";
import { copyCommand } from "../project/saving.ts";
import { inPageWords } from "./wording.ts";

export const kindColours = { ending: "blue", threadkiller: "red", loopybooby: "pink" };

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function outcomeWords({ kind, name }: Outcome): string {
  return { ending: name, threadkiller: `dies at ${name}`, loopybooby: "still going" }[kind];
}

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
  const folder = project.value.story.replace(/[^/]*$/, "");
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

interface ChoiceProps {
  label: string;
  value: string;
  options: readonly (string | readonly [value: string, label: string])[];
  onChoose: (value: string) => void;
}

export function Choice({ label, value, options, onChoose }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map((option) => {
          const [own, words] = typeof option === "string" ? [option, option] : option;
          return <option value={own}>{words}</option>;
        })}
      </select>
    </label>
  );
}

interface FieldProps {
  label: string;
  value: string;
  placeholder?: string;
  onType: (value: string) => void;
}

/** It tells of what was typed once the author leaves it or presses Enter. */
export function Field({ label, value, placeholder, onType }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <Typed label={label} value={value} placeholder={placeholder} onType={onType} />
    </label>
  );
}

export function Typed({ label, value, placeholder, onType }: FieldProps): JSX.Element {
  // The page is drawn again as the odds sharpen, which must not undo half-typed text.
  const draft = useRef<string | undefined>(undefined);
  return (
    <input
      aria-label={label}
      value={draft.current ?? value}
      placeholder={placeholder}
      onInput={(event) => (draft.current = event.currentTarget.value)}
      onBlur={() => (draft.current = undefined)}
      onChange={({ currentTarget }) => {
        const typed = currentTarget.value.trim();
        draft.current = undefined;
        currentTarget.value = value;
        onType(typed);
      }}
    />
  );
}

/** A button with a sheet under it. A click on a button in the sheet closes it. */
export function Menu({
  label,
  onOpen,
  children,
}: {
  label: string;
  onOpen?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  const place = (button: HTMLElement): void => {
    const { bottom, right } = button.getBoundingClientRect();
    sheet.current?.style.setProperty("--top", `${bottom + 6}px`);
    sheet.current?.style.setProperty("--right", `${Math.max(8, innerWidth - right)}px`);
    onOpen?.();
  };
  return (
    <>
      <button class="opens" popovertarget={id} onClick={(event) => place(event.currentTarget)}>
        {label}
      </button>
      <div
        id={id}
        ref={sheet}
        popover="auto"
        class="sheet"
        role="group"
        aria-label={label}
        onClick={({ target }) => {
          if (target instanceof Element && target.closest("button")) sheet.current?.hidePopover();
        }}
      >
        {children}
      </div>
    </>
  );
}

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

// Lists, fields and menus.
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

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

// The furniture that every job uses.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { askAgain } from "../referee/ask";

interface ButtonProps {
  onClick(): void;
  kind?: "primary" | "bad" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  label?: string;
  /** It changes a game, so a double tap must not count twice. */
  once?: boolean;
  children: ComponentChildren;
}

export function Button({ onClick, kind, pressed, disabled, label, once, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind ? `button ${kind}` : "button"}
      aria-pressed={pressed}
      aria-label={label}
      disabled={disabled}
      data-once={once || undefined}
      onClick={() => onClick()}
    >
      {children}
    </button>
  );
}

export type Tone = "good" | "doubt" | "bad";

export function Notice({ tone, title, children }: { tone: Tone; title?: string; children?: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {title && <p class="headline">{title}</p>}
      {children}
    </div>
  );
}

/** Stands for an answer that has not come: it is on its way, or the referee has failed. */
export function Waiting({ failure, children = "Looking…" }: { failure?: string; children?: string }) {
  if (!failure) return <p class="muted waiting">{children}</p>;
  return (
    <Notice tone="bad">
      <p>
        <Prose text={failure} whole />
      </p>
      <Button onClick={askAgain}>Try again</Button>
    </Notice>
  );
}

interface ChoiceProps<T> {
  legend: string;
  /** Each value with its label. */
  among: [T, string][];
  chosen?: T | null;
  once?: boolean;
  onChoose(value: T): void;
}

/** A row of buttons, of which one may be the chosen one. */
export function Choice<T>({ legend, among, chosen, once, onChoose }: ChoiceProps<T>) {
  return (
    <fieldset class="segments names">
      <legend>{legend}</legend>
      {among.map(([value, name]) => (
        <Button
          key={name}
          once={once}
          pressed={chosen === undefined ? undefined : chosen === value}
          onClick={() => onChoose(value)}
        >
          <bdi>{name}</bdi>
        </Button>
      ))}
    </fieldset>
  );
}

interface FieldProps {
  label: string;
  value: string | number;
  type?: "text" | "number" | "date";
  onInput(value: string): void;
}

export function Field({ label, value, type = "text", onInput }: FieldProps) {
  return (
    <label class="field">
      {label}
      <input
        type={type as "text"}
        autocomplete="off"
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

export function Tick({ on, onChange, children }: { on: boolean; onChange(on: boolean): void; children: string }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} /> {children}
    </label>
  );
}

export function FileButton({
  primary,
  onFile,
  children,
}: {
  primary?: boolean;
  onFile(file: File): void;
  children: string;
}) {
  return (
    <label class={primary ? "button primary" : "button"}>
      {children}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** A job's screen: what scrolls, and a tray that stays under the thumb. */
export function Screen({ tray, children }: { tray?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class={tray ? "screen with-tray" : "screen"}>
      <div class="scroll">
        <div class="stack">{children}</div>
      </div>
      {tray && <div class="tray">{tray}</div>}
    </div>
  );
}

export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onClose}>
      <div class="bar">
        <h2>{title}</h2>
        <Button once onClick={onClose}>
          Close
        </Button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

// The furniture that every job uses.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Prose } from "../cards/drawn";

interface ButtonProps {
  onClick(): void;
  kind?: "primary" | "bad" | "quiet";
  pressed?: boolean;
  disabled?: boolean;
  label?: string;
  children: ComponentChildren;
}

export function Button({ onClick, kind, pressed, disabled, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind ? `button ${kind}` : "button"}
      aria-pressed={pressed}
      aria-label={label}
      disabled={disabled}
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
export function Waiting({ failure, children = "Looking…" }: { failure: string | undefined; children?: string }) {
  if (!failure) return <p class="muted waiting">{children}</p>;
  return (
    <Notice tone="bad">
      <p>
        <Prose text={failure} whole />
      </p>
    </Notice>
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
        <Button onClick={onClose}>Close</Button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

// The tray's first rows: what has just happened, and how the line lies.

import type { ComponentChildren } from "preact";
import { Prose } from "../cards/drawn";
import type { Card, Told } from "../referee/types";

/** How much of the line is named. */
const TOP = 6;

/** It is in the tray because the table scrolls, and this is what the scorekeeper compares with the real one. */
export function LineTop({ line, stock }: { line: Card[]; stock: number | null }) {
  const under = line.slice(-TOP, -1).join(" ");
  return (
    <p class="line-top">
      <span class="muted">Line</span> {line.length > TOP && "… "}
      <Prose text={line.length > 0 ? under : "empty"} />{" "}
      {line.length > 0 && (
        <b class="top">
          <Prose text={line.at(-1) ?? ""} />
        </b>
      )}
      {stock !== null && <span class="muted stock-left">{stock} in the stock</span>}
    </p>
  );
}

interface Props {
  steps: Told[];
  news?: string | null;
  warning?: string;
  children?: ComponentChildren;
}

/** The last steps told back, so that a slip shows against the real table. */
export function ToldBack({ steps, news, warning, children }: Props) {
  return (
    <div class="told-back" role="status">
      <p>
        {news && (
          <b class="news">
            <Prose text={news} whole />{" "}
          </b>
        )}
        <Prose text={steps.map(({ turn, text }) => (turn ? `${turn}. ${text}` : text)).join(" ")} />
        {warning && (
          <b class="news">
            {" "}
            <Prose text={warning} whole />
          </b>
        )}
      </p>
      {children}
    </div>
  );
}

/** The latest first. `onStep` gives what a tap on one does, if anything. */
export function StepList({ steps, onStep }: { steps: Told[]; onStep?(told: Told): (() => void) | null }) {
  const item = (told: Told, index: number) => {
    const onTap = onStep?.(told);
    const parts = (
      <>
        <b>{told.turn}</b>
        <span>
          <Prose text={told.text} />
          {told.notes.map((note) => (
            <i key={note}>{note}</i>
          ))}
        </span>
      </>
    );
    return (
      <li key={index}>
        {onTap ? (
          <button type="button" aria-haspopup="dialog" onClick={onTap}>
            {parts}
          </button>
        ) : (
          <div>{parts}</div>
        )}
      </li>
    );
  };
  return <ol class="plain steps">{steps.map(item).reverse()}</ol>;
}

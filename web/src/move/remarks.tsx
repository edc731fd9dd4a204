import type { ComponentChildren } from "preact";
import { Prose } from "../cards/drawn";
import type { Diagnostic } from "../referee/types";
import { RuleLink } from "../rules/rule";
import { whenOf } from "./when";

/** One bad word can make a fault of every turn after it. */
const MOST_SHOWN = 50;

interface Props {
  remarks: Diagnostic[];
  tone: "bad" | "doubt";
  /** Leaves out the turn's number and the notes, which are about a whole game. */
  brief?: boolean;
  /** Shows its place in a text. */
  quote?(remark: Diagnostic): ComponentChildren;
  /** Offers to set the nearest legal move out. */
  instead?(turn: object): ComponentChildren;
}

function aside(note: string) {
  return (
    <p key={note} class="aside">
      <Prose text={note} whole />
    </p>
  );
}

function One({ remark, tone, brief, quote, instead }: Omit<Props, "remarks"> & { remark: Diagnostic }) {
  const { message, rule, help, notes, detail } = remark;
  const when = whenOf(remark);
  return (
    <li class={`notice ${tone}`}>
      <p class="message">
        {when && !brief && `${when}: `}
        <Prose text={message} whole />
      </p>
      {quote?.(remark)}
      {rule && (
        <p class="gist">
          <RuleLink number={rule} /> {detail?.gist && <Prose text={detail.gist} whole />}
        </p>
      )}
      {help && aside(help)}
      {!brief && notes.slice(0, 1).map(aside)}
      {detail?.instead && (
        <p class="instead">
          <b>The nearest legal move:</b> <Prose text={detail.instead} whole />
        </p>
      )}
      {remark.instead && instead?.(remark.instead)}
      {!brief && notes.length > 1 && (
        <details>
          <summary>More</summary>
          {notes.slice(1).map(aside)}
        </details>
      )}
    </li>
  );
}

/** Errors or warnings, each with its rule and what would be right. */
export function Remarks({ remarks, ...props }: Props) {
  if (remarks.length === 0) return null;
  return (
    <ul class="plain stack">
      {remarks.slice(0, MOST_SHOWN).map((remark, index) => (
        <One key={index} remark={remark} {...props} />
      ))}
      {remarks.length > MOST_SHOWN && <li class="muted">And {remarks.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}

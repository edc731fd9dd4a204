import type { ComponentChildren } from "preact";
import { Prose } from "../cards/drawn";
import type { Draft, Quote, Remark } from "../referee/answers";
import { label } from "../rules/chosen";
import { RuleLink } from "../rules/rule";
import { Button } from "../shell/parts";

/** One bad word can make a fault of every turn after it. */
const MOST_SHOWN = 50;

interface Props {
  remarks: Remark[];
  tone: "bad" | "doubt";
  /** Leaves out the turn's number and the notes, which are about a written record. */
  brief?: boolean;
  quote?(quote: Quote): ComponentChildren;
  /** Offers to set the nearest legal move out. */
  onInstead?(draft: Draft): void;
}

function aside(note: string) {
  return (
    <p key={note} class="aside">
      <Prose text={note} whole />
    </p>
  );
}

function One({ remark, tone, brief, quote, onInstead }: Omit<Props, "remarks"> & { remark: Remark }) {
  const { when, message, rule, help, notes, instead } = remark;
  const draft = instead?.draft;
  return (
    <li class={`notice ${tone}`}>
      <p class="message">
        {when && !brief && `${label(when)}: `}
        <Prose text={message} whole />
      </p>
      {remark.quote && quote?.(remark.quote)}
      {rule && (
        <p class="gist">
          <RuleLink number={rule.number} /> <Prose text={rule.gist} whole />
        </p>
      )}
      {help && aside(help)}
      {!brief && notes.slice(0, 1).map(aside)}
      {instead && (
        <p class="instead">
          <b>The nearest legal move:</b> <Prose text={instead.words} whole />
        </p>
      )}
      {draft && onInstead && <Button onClick={() => onInstead(draft)}>Show that move</Button>}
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

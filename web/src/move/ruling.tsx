import { Prose } from "../cards/drawn";
import { RuleLink } from "../rules/rule";
import type { Ruling } from "./judging";
import { Remarks } from "./remarks";
import { Mark, VerdictHeading } from "./verdict";
import { type OnDraft, ShowWay, useWay } from "./way";

/** The verdict on a move, and why. `rules` names those that it is judged by. */
export function RulingView({ ruling, rules, onDraft }: { ruling: Ruling; rules: string; onDraft: OnDraft }) {
  const { asked, report, verdict, isUnfinished } = ruling;
  const { completion, reasons, errors, warnings } = report;
  const way = useWay(asked, report.verdict === "legal" ? (asked.partial ? completion : asked.move) : null);
  if (isUnfinished) {
    return (
      <>
        <VerdictHeading {...verdict} />
        <p>Go on tapping. It could not be left as it lies:</p>
        <Remarks remarks={errors} tone="doubt" brief />
      </>
    );
  }
  return (
    <>
      <VerdictHeading {...verdict} />
      <p class="muted">Under the {rules}.</p>
      {way && (
        <p>
          {completion ? <Prose text={`One way to finish it: ${way.advised}.`} /> : <Prose text={way.told} whole />}{" "}
          {way.leaves && <Prose text={`The line is then too long, so ${way.leaves} goes under the stock. `} />}
          {!completion && way.outcome && <b>{way.outcome}.</b>}
        </p>
      )}
      {completion && (
        <ShowWay question={asked} turn={completion} onDraft={onDraft}>
          Finish it that way
        </ShowWay>
      )}
      {reasons?.map(({ rule, message }) => (
        <p key={message} class="notice good">
          <RuleLink number={rule} /> <Prose text={message} whole />
        </p>
      ))}
      <Remarks
        remarks={errors}
        tone="bad"
        brief
        instead={(turn) => (
          <ShowWay question={asked} turn={turn} onDraft={onDraft}>
            Show that move
          </ShowWay>
        )}
      />
      <Remarks remarks={warnings} tone="doubt" brief />
    </>
  );
}

/** The verdict in a word, for the tray. A tap shows the rest. */
export function RulingKey({ ruling, disabled, onTap }: { ruling?: Ruling; disabled: boolean; onTap(): void }) {
  const verdict = ruling?.verdict;
  return (
    <button type="button" class={`button ruling-key ${verdict?.tone ?? ""}`} disabled={disabled} onClick={onTap}>
      {verdict && <Mark tone={verdict.tone} />}
      <span role="status">{verdict?.words ?? "Ruling"}</span>
    </button>
  );
}

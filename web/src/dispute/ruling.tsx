import { Prose } from "../cards/drawn";
import { Remarks } from "../move/remarks";
import { Mark, VerdictHeading } from "../move/verdict";
import type { Draft, Otherwise, Ruling } from "../referee/answers";
import { label } from "../rules/chosen";
import { RuleLink } from "../rules/rule";
import { Button, type Tone } from "../shell/parts";

function Other({ other: { rules, meaning, legal, why } }: { other: Otherwise }) {
  const says = legal === null ? "Cannot be judged" : legal ? "Legal" : "Illegal";
  return (
    <li class="choice">
      <Mark tone={legal === null ? "doubt" : legal ? "good" : "bad"} />
      <p>
        <b>
          {says} {meaning ? `with the house rule “${label(rules)}”` : `under the ${label(rules)} rules`}
        </b>
        {why ? <Prose text={why} whole /> : meaning && `That decides ${meaning}.`}
      </p>
    </li>
  );
}

interface Props {
  ruling: Ruling;
  otherwise: Otherwise[];
  verdict: { tone: Tone; words: string };
  onDraft(draft: Draft): void;
}

/** The verdict on a move, why, and whose rules would say otherwise. */
export function RulingView({ ruling, otherwise, verdict, onDraft }: Props) {
  const { told, completion, reasons, over, outcome } = ruling;
  const isDecided = ruling.verdict === "illegal" || told !== null;
  return (
    <>
      <VerdictHeading {...verdict} />
      <p class="muted">Under the {ruling.rules ?? "rules chosen"}.</p>
      {told && (
        <p>
          {completion && "To finish it, "}
          <Prose text={told} whole /> {over && <b>{outcome}.</b>}
        </p>
      )}
      {completion && <Button onClick={() => onDraft(completion)}>Finish it that way</Button>}
      {reasons.map(({ rule, message }) => (
        <p key={message} class="notice good">
          <RuleLink number={rule} /> <Prose text={message} whole />
        </p>
      ))}
      {ruling.on_trust && <p class="notice doubt">This rests on a card that nobody saw.</p>}
      <Remarks remarks={ruling.errors} tone="bad" brief onInstead={onDraft} />
      <Remarks remarks={ruling.warnings} tone="doubt" brief />
      {isDecided && (
        <>
          <h3>Whose rules say otherwise?</h3>
          {otherwise.length === 0 && <p>Nobody’s: every rule set agrees, and no single house rule would change it.</p>}
          <ul class="plain">
            {otherwise.map((other) => (
              <Other key={other.rules} other={other} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}

// What may be taken, and whether the player can go out: the answer of `moves`.

import { Prose } from "../cards/drawn";
import { HintsOnRequest } from "../move/hints";
import type { Question } from "../move/judging";
import { Mark } from "../move/verdict";
import { draftOf, type OnDraft, ShowWay, WayWords } from "../move/way";
import { own, useAnswer } from "../referee/ask";
import type { MovesReport } from "../referee/types";
import { RuleLink } from "../rules/rule";
import { counted } from "../shared";
import { type Tone, Waiting } from "../shell/parts";
import { PLAYER } from "./position";

interface Props {
  question: Question;
  /** The last is on top. */
  line: string[];
  onDraft: OnDraft;
}

function GoingOut({ moves: { go_out, outs, exact }, question, onDraft }: Props & { moves: MovesReport }) {
  const [tone, words] = go_out
    ? (["good", `${PLAYER} can go out`] as const)
    : outs.length > 0
      ? (["doubt", `${PLAYER} can go out with the right draw`] as const)
      : exact
        ? (["bad", `${PLAYER} cannot go out in this turn`] as const)
        : (["doubt", `Whether ${PLAYER} can go out is undecided`] as const);
  return (
    <div class="choice going-out">
      <Mark tone={tone} />
      <p>
        <b>{words}</b>
        {go_out && <WayWords question={question} turn={go_out} />}
        {!go_out && outs.length > 0 && <Prose text={`By drawing any of ${outs.join(" ")}.`} />}
        {!go_out && !exact && " The search ran out of steps, so there may be a way that it missed."}
      </p>
      {go_out && <ShowWay question={question} turn={go_out} label="Show going out" onDraft={onDraft} />}
    </div>
  );
}

export function ChoicesView(props: Props) {
  const { question, line, onDraft } = props;
  const { answer, failure } = useAnswer("moves", { ...question, voice: "taps" });
  const moves = own(answer, "takes");
  if (!moves) return <Waiting failure={failure} />;
  const { takes, refused, undecided } = moves;
  const counts = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(takes.map(({ count }) => String(count)));
  const title = (tone: Tone, count: number) => {
    const standing = { good: "May take", bad: "May not take", doubt: "Undecided:" }[tone];
    return (
      <b>
        <Prose text={`${standing} ${counted(count, "card")}, down to ${line.at(-count)}`} />
      </b>
    );
  };
  return (
    <>
      <h2 aria-live="polite">
        {takes.length > 0
          ? `${PLAYER} may draw, or take ${counts} from the line`
          : `${PLAYER} may draw${undecided.length === 0 ? ", and can take nothing" : ""}`}
      </h2>
      <GoingOut {...props} moves={moves} />
      <ul class="plain">
        {takes.map(({ count, move }) => (
          <li key={count} class="choice">
            <Mark tone="good" />
            <p>
              {title("good", count)}
              <WayWords question={question} turn={move} />
            </p>
            <ShowWay question={question} turn={move} label={`Show the take of ${count}`} onDraft={onDraft} />
          </li>
        ))}
        {refused.map(({ count, message, rule }) => (
          <li key={count} class="choice">
            <Mark tone="bad" />
            <p>
              {title("bad", count)}
              <Prose text={message} whole /> {rule && <RuleLink number={rule} />}
            </p>
          </li>
        ))}
        {undecided.map((count) => (
          <li key={count} class="choice">
            <Mark tone="doubt" />
            <p>{title("doubt", count)} The search ran out of steps.</p>
          </li>
        ))}
      </ul>
      <HintsOnRequest question={question} onChoose={async (turn) => onDraft(await draftOf(question, turn))} />
    </>
  );
}

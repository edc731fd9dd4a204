// The strong player's ranking of what the player to move can do.

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { own, useAnswer } from "../referee/ask";
import { SAMPLES } from "../referee/effort";
import { percent } from "../shared";
import { Button, Waiting } from "../shell/parts";
import type { Question } from "./judging";
import { Remarks } from "./remarks";

interface Props {
  question: Question;
  /** The draw or take, once it is made. */
  begun?: object;
  onChoose?(turn: object): void;
}

const MOST_SHOWN = 5;

export function Hints({ question, begun, onChoose }: Props) {
  const { answer, failure } = useAnswer("hint", { ...question, move: begun, samples: SAMPLES.hint, voice: "taps" });
  const [hint, refused] = [own(answer, "choices"), own(answer, "errors")];
  if (refused) return <Remarks remarks={refused.errors} tone="bad" brief />;
  if (!hint) return <Waiting failure={failure}>Thinking…</Waiting>;
  return (
    <div class="hints">
      <p>
        <Prose text={hint.message} whole />
      </p>
      <ol class="plain">
        {hint.choices.slice(0, MOST_SHOWN).map(({ move, text, chance, margin, close, reasons }, index) => (
          <li key={text} class="choice">
            <span class="chance">
              <b>{percent(chance)}</b> ±{percent(margin)}
            </span>
            <p>
              <b>
                <Prose text={text} whole />
              </b>
              {reasons.length > 0 && <Prose text={reasons.join("; ")} whole />}{" "}
              {close && index > 0 && <span class="muted">Too close to the first to tell apart.</span>}
            </p>
            {onChoose && (
              <Button label={`Show hint ${index + 1}`} onClick={() => onChoose(move)}>
                Show
              </Button>
            )}
          </li>
        ))}
      </ol>
      <p class="muted">Each figure is an estimate of the chance of winning, from only what the player has seen.</p>
    </div>
  );
}

/** Thinking takes a moment, so it waits to be asked. */
export function HintsOnRequest(props: Props) {
  const key = JSON.stringify([props.question, props.begun]);
  const [wanted, setWanted] = useState("");
  if (wanted !== key) return <Button onClick={() => setWanted(key)}>Hint: which is best?</Button>;
  return (
    <>
      <h3>Which is best?</h3>
      <Hints {...props} />
    </>
  );
}

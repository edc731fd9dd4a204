// What the players of a legal game missed.

import { Prose } from "../cards/drawn";
import type { Picked } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { Button, Waiting } from "../shell/parts";
import { stepOf, whenOf } from "./when";

const UNJUDGED = {
  "hidden-cards": "Some of the play could not be reviewed, because the record hides the cards.",
  "out-of-steps": "Some of the play was not reviewed, because the search ran out of steps.",
  "no-showdown": "The showdown could not be reviewed, because none is recorded.",
};

export function ReviewView({ picked, onStep }: { picked: Picked; onStep(link: string): void }) {
  const { answer: review, failure } = useAnswer("missed", picked);
  const reasons = [...new Set(review?.unjudged.map(({ reason }) => reason))];
  return (
    <section class="panel stack">
      <h2>The review</h2>
      {!review && <Waiting failure={failure} />}
      {review?.findings.length === 0 && (
        <p>
          {reasons.length > 0
            ? "No missed chance was found."
            : "Nobody missed a win, threw one away or left points unmelded."}
        </p>
      )}
      <ul class="plain">
        {review?.findings.map((finding, index) => (
          <li key={index} class="choice">
            <p>
              <b>{whenOf(finding) ?? "The showdown"}</b>
              <Prose text={finding.message} whole />
            </p>
            <Button onClick={() => onStep(stepOf(finding))}>Watch</Button>
          </li>
        ))}
      </ul>
      {reasons.map((reason) => (
        <p key={reason} class="muted">
          {UNJUDGED[reason]}
        </p>
      ))}
    </section>
  );
}

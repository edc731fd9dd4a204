// The steps of the game in hand, the latest first. Tapping one offers to correct it.

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import type { Act, Sheet, Tally } from "../referee/answers";
import { Button, Dialog } from "../shell/parts";
import type { Correction } from "./correction";
import { Seats } from "./ending";
import type { Keeper } from "./keeping";

type Step = Tally["steps"][number];

interface Props {
  sheet: Sheet;
  keeper: Keeper;
  onCorrect(correction: Correction): void;
}

function DealCorrection({ sheet: { house, players, outlook }, act }: { sheet: Sheet; act(act: Act): void }) {
  const [isUnder, setUnder] = useState(false);
  return (
    <>
      <Seats question="The dealer was" players={players} chosen={outlook.dealer} onSeat={(dealer) => act({ dealer })} />
      <fieldset class="segments">
        <legend>Or tap the right card for</legend>
        <Button pressed={!isUnder} onClick={() => setUnder(false)}>
          The upcard
        </Button>
        {house.shows_under && (
          <Button pressed={isUnder} onClick={() => setUnder(true)}>
            The under card
          </Button>
        )}
      </fieldset>
      <Keypad onCards={([card]) => act(isUnder ? { under: card } : { upcard: card })} />
    </>
  );
}

function StepDialog({ step, sheet, keeper, onCorrect, onClose }: Props & { step: Step; onClose(): void }) {
  const { turn, text } = step;
  function act(act: Act) {
    onClose();
    keeper.act(act, true);
  }
  return (
    <Dialog title={turn ? `Turn ${turn}` : "The deal"} onClose={onClose}>
      <p>
        <Prose text={text} />
      </p>
      {turn ? (
        <>
          <Button kind="primary" onClick={() => onCorrect({ turn, inserts: false })}>
            Correct this turn
          </Button>
          <Button onClick={() => onCorrect({ turn, inserts: true })}>Put in a missed turn before it</Button>
          <Button kind="bad" onClick={() => act({ delete: turn })}>
            Take this turn out
          </Button>
          <p class="muted">With a turn put in or taken out, the later ones move round the table.</p>
        </>
      ) : (
        <DealCorrection sheet={sheet} act={act} />
      )}
    </Dialog>
  );
}

export function Log(props: Props) {
  const { tally, outlook } = props.sheet;
  const [chosen, setChosen] = useState<Step | null>(null);
  const isOfDeal = (step: Step) => step === tally.steps[0] && outlook.dealer !== null;
  const told = ({ turn, text, notes }: Step) => (
    <>
      <b>{turn}</b>
      <span>
        <Prose text={text} />
        {notes.map((note) => (
          <i key={note}>{note}</i>
        ))}
      </span>
    </>
  );
  return (
    <section class="panel steps">
      <h2>
        The turns <span class="muted">tap one to correct it</span>
      </h2>
      <ol class="plain">
        {tally.steps
          .map((step, index) => (
            <li key={index}>
              {step.turn || isOfDeal(step) ? (
                <button type="button" aria-haspopup="dialog" onClick={() => setChosen(step)}>
                  {told(step)}
                </button>
              ) : (
                <div>{told(step)}</div>
              )}
            </li>
          ))
          .reverse()}
        {tally.results
          .slice(0, tally.game - 1)
          .map((result, index) => (
            <li key={`game ${index}`} class="muted">
              <Prose text={`Game ${index + 1}: ${result}.`} />
            </li>
          ))
          .reverse()}
      </ol>
      {chosen && <StepDialog {...props} step={chosen} onClose={() => setChosen(null)} />}
    </section>
  );
}

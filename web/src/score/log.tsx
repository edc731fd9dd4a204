// The steps of one game, the latest first. Tapping one offers to correct it.

import { useEffect, useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { StepList } from "../games/told";
import type { Act, Told } from "../referee/types";
import { Button, Choice, Dialog } from "../shell/parts";
import { useCorrection } from "./correction";
import { type Scoring, seatsOf } from "./scoring";

interface Props {
  scoring: Scoring;
  /** From 1, as the record counts them. */
  game: number;
}

function DealCorrection({ scoring: { sheet, outlook }, game, act }: Props & { act(act: Act): void }) {
  const [isUnder, setUnder] = useState(false);
  const cards: [boolean, string][] = [
    [false, "The upcard"],
    [true, "The under card"],
  ];
  return (
    <>
      <Choice
        legend="The dealer was"
        among={seatsOf(sheet)}
        chosen={outlook.games[game - 1].dealer}
        once
        onChoose={(dealer) => act({ dealer })}
      />
      <Choice
        legend="Or tap the right card for"
        among={cards.slice(0, sheet.house.shows_under ? 2 : 1)}
        chosen={isUnder}
        onChoose={setUnder}
      />
      <Keypad onCards={([card]) => act(isUnder ? { under: card } : { upcard: card })} />
    </>
  );
}

function StepDialog({ told: { step, text }, onClose, ...props }: Props & { told: Told; onClose(): void }) {
  const { scoring, game } = props;
  const { begin } = useCorrection(scoring);
  const turn = step && "turn" in step ? step.turn : null;
  const isRuling = step && "incident" in step;
  function act(act: Act) {
    onClose();
    scoring.act(act, game);
  }
  return (
    <Dialog
      title={turn ? `Turn ${turn}` : isRuling ? "A ruling" : step ? "The showdown" : "The deal"}
      onClose={onClose}
    >
      <p>
        <Prose text={text} />
      </p>
      {!step && <DealCorrection {...props} act={act} />}
      {step && !isRuling && (
        <Button kind="primary" once onClick={() => begin({ game, step, inserts: false })}>
          {turn ? "Correct this turn" : "Correct this"}
        </Button>
      )}
      {turn && (
        <Button once onClick={() => begin({ game, step: { turn }, inserts: true })}>
          Put in a missed turn before it
        </Button>
      )}
      {turn && turn > 1 && (
        <Button once onClick={() => act({ swap: [turn - 1, turn] })}>
          Swap it with turn {turn - 1}
        </Button>
      )}
      {step && (
        <Button kind="bad" once onClick={() => act({ delete: [step] })}>
          {turn ? "Take this turn out" : "Take this out"}
        </Button>
      )}
      {turn && <p class="muted">With a turn put in or taken out, the later ones move round the table.</p>}
    </Dialog>
  );
}

export function Log(props: Props) {
  const { sheet, outlook } = props.scoring;
  const { steps } = sheet.games[props.game - 1];
  const [chosen, setChosen] = useState<Told | null>(null);
  useEffect(() => setChosen(null), [sheet.record]);
  const isOfDeal = (told: Told) => told === steps[0] && outlook.games[props.game - 1].dealer !== null;
  return (
    <>
      <StepList steps={steps} onStep={(told) => (told.step || isOfDeal(told) ? () => setChosen(told) : null)} />
      {chosen && <StepDialog {...props} told={chosen} onClose={() => setChosen(null)} />}
    </>
  );
}

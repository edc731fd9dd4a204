import type { ComponentChildren } from "preact";
import { Prose } from "../cards/drawn";
import type { Sheet } from "../referee/answers";
import { Button } from "../shell/parts";
import type { Keeper } from "./keeping";

interface SeatsProps {
  question: string;
  players: string[];
  chosen?: number | null;
  onSeat(seat: number): void;
}

export function Seats({ question, players, chosen, onSeat }: SeatsProps) {
  return (
    <fieldset class="segments names">
      <legend>{question}</legend>
      {players.map((name, seat) => (
        <Button key={name} pressed={chosen === undefined ? undefined : chosen === seat} onClick={() => onSeat(seat)}>
          <bdi>{name}</bdi>
        </Button>
      ))}
    </fieldset>
  );
}

interface Props {
  sheet: Sheet;
  keeper: Keeper;
  undo: ComponentChildren;
  onNext(dealer: number): void;
}

/** The tray when no turn is due: the result, and the way on. */
export function Ending({ sheet: { outlook, tally, players }, keeper, undo, onNext }: Props) {
  if (outlook.due !== "over") {
    return (
      <div class="bar">
        <p class="prompt">The record breaks a rule. Tap the turn in the list to correct it.</p>
        {undo}
      </div>
    );
  }
  const { needs_winner, next } = outlook;
  const dealer = next?.dealer;
  return (
    <>
      <div role="status" class="result">
        <h2>
          <Prose text={tally.results.at(-1) ?? ""} whole />
        </h2>
        {tally.standing && <Prose text={tally.standing} whole />}
      </div>
      {needs_winner && <Seats question="Who won?" players={players} onSeat={(winner) => keeper.act({ winner })} />}
      {dealer === null && <Seats question="Who deals the next game?" players={players} onSeat={onNext} />}
      <div class="segments">
        {undo}
        {typeof dealer === "number" && (
          <Button kind="primary" onClick={() => onNext(dealer)}>
            Next game
          </Button>
        )}
        {!next && (
          <a class="button primary" href="#score/new">
            New match
          </a>
        )}
      </div>
    </>
  );
}

// Catching up with the table: the line is tapped as it lies, with whose turn it is and whatever else has changed.

import { useState } from "preact/hooks";
import { Keypad } from "../cards/keypad";
import { cardsOf, type Pile, pilesOf, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import { startAt } from "../move/move";
import type { Card } from "../referee/types";
import type { TableData } from "../shared";
import { Button, Choice, Field, Screen } from "../shell/parts";
import { useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { draftName, type Scoring, seatsPlaying } from "./scoring";

/** The line, and each seat's melds. */
type Cards = { line: Card[] } & Record<`melds ${number}`, Card[][]>;

interface Lying {
  cards: Cards;
  next: number | null;
  /** As they were typed. An empty one is left for the scorekeeper to work out. */
  hands: string[];
  stock: string;
}

const LINE: Pile<Cards> = { field: "line" };

export const useCatchUpStep = () => useStep("catch up");

function recorded(table: TableData): Lying {
  const starts = table.seats.map((_, seat) => startAt(table, seat));
  const melds = Object.fromEntries(starts.map(({ melds }, seat) => [`melds ${seat}`, melds]));
  return { cards: { line: starts[0].line, ...melds }, next: null, hands: starts.map(() => ""), stock: "" };
}

export function CatchUp({ scoring, table }: { scoring: Scoring; table: TableData }) {
  const { sheet } = scoring;
  const screen = useCatchUpStep();
  const before = recorded(table);
  const [lying, setLying] = useDraftOn(draftName(scoring, "catch up"), JSON.stringify(table), before);
  const { cards, next, hands, stock } = lying;
  const [target, setTarget] = useState(LINE);
  const setCards = (cards: Cards) => setLying({ ...lying, cards });
  const place = placeFor(cards, setCards, target, setTarget);
  const written = (some: Cards, seat: number) =>
    some[`melds ${seat}`].flatMap((meld) => (meld.length > 0 ? meld.join(" ") : [])).join(" | ");
  const hasMelded = (seat: number) => written(cards, seat) !== written(before.cards, seat);
  const sizeOf = (seat: number) => {
    const { hand, hidden } = table.seats[seat];
    return hidden === null ? null : hand.length + hidden;
  };
  const playing = seatsPlaying(sheet);

  async function catchUp() {
    if (next === null) return;
    const count = (typed: string) => (typed === "" ? undefined : Math.max(0, Math.round(Number(typed))));
    const players = playing
      .map(([player]) => ({
        player,
        melds: hasMelded(player) ? written(cards, player) : undefined,
        hand: count(hands[player]),
      }))
      .filter(({ melds, hand }) => melds !== undefined || hand !== undefined);
    await scoring.act({ catch_up: { next, line: cards.line.join(" "), players, stock: count(stock) } });
  }

  const tray = (
    <>
      <Choice
        legend="Whose turn is it now?"
        among={playing}
        chosen={next}
        onChoose={(next) => setLying({ ...lying, next })}
      />
      <div class="bar">
        <p class="prompt">{target === LINE ? "Tap the line’s new cards, oldest first" : "Tap the cards of the meld"}</p>
        <Button kind="primary" once disabled={next === null} onClick={catchUp}>
          Catch up
        </Button>
      </div>
      <Keypad
        key={`${target.field} ${target.index}`}
        many
        onCards={(more) => setCards(withCards(cards, target, [...cardsOf(cards, target), ...more]))}
      />
    </>
  );
  return (
    <Screen tray={tray}>
      <div class="bar">
        <Button onClick={screen.close}>‹ Back</Button>
        <h2>The table as it lies</h2>
        <Button onClick={() => setCards({ ...cards, line: [] })}>Empty the line</Button>
      </div>
      <Felt label="The line">
        <Place title="The line" hint="tap a card that is gone" wide {...place(LINE)} />
      </Felt>
      <details class="panel stack" open={playing.some(([seat]) => hasMelded(seat)) || undefined}>
        <summary>Has anything else changed?</summary>
        {playing.map(([seat, name]) => (
          <div key={seat} class="stack">
            <Felt label={`${name}’s melds`}>
              {pilesOf(cards, `melds ${seat}`).map((pile) => (
                <Place
                  key={pile.index}
                  title={cardsOf(cards, pile).length > 0 ? `${name}’s meld` : `Add ${name}’s meld`}
                  {...place(pile)}
                />
              ))}
            </Felt>
            <Field
              type="number"
              label={`Cards in ${name}’s hand, if counted${sizeOf(seat) === null ? "" : ` (it was ${sizeOf(seat)})`}`}
              value={hands[seat]}
              onInput={(typed) => setLying({ ...lying, hands: hands.with(seat, typed) })}
            />
          </div>
        ))}
        <Field
          type="number"
          label="Cards in the stock, if you have counted them"
          value={stock}
          onInput={(stock) => setLying({ ...lying, stock })}
        />
      </details>
    </Screen>
  );
}

import { useState } from "preact/hooks";
import type { Card } from "../referee/types";
import { cardName } from "../shared";
import { Suit } from "./drawn";
import { JOKER, RANKS, SUITS } from "./pack";

interface Props {
  /** Several ranks may share a suit, and a rank may be given one suit after another. */
  many?: boolean;
  onCards(cards: Card[]): void;
}

/** A card in two taps: its rank, and then its suit. */
export function Keypad({ many, onCards }: Props) {
  const [ranks, setRanks] = useState<string[]>([]);
  // A rank that has had its suit is kept for a set, until another is tapped.
  const [spent, setSpent] = useState(false);

  function tapRank(rank: string) {
    const held = spent ? [] : ranks;
    setRanks(held.includes(rank) ? held.filter((other) => other !== rank) : many ? [...held, rank] : [rank]);
    setSpent(false);
  }

  function tapSuit(suit: string) {
    if (ranks.length === 0) return;
    onCards(ranks.map((rank) => rank + suit));
    setRanks(many && ranks.length === 1 ? ranks : []);
    setSpent(true);
  }

  // The joker waits for a second tap like any other card, where one card is a whole turn.
  const isJoker = ranks[0] === JOKER;
  function playJoker() {
    onCards([JOKER]);
    setRanks([]);
  }

  return (
    <fieldset class="keypad" aria-label="Cards: a rank, then a suit">
      <div class="ranks">
        {RANKS.map((rank) => (
          <button
            key={rank}
            type="button"
            class="button"
            data-once
            aria-pressed={!spent && ranks.includes(rank)}
            onClick={() => tapRank(rank)}
          >
            {rank}
          </button>
        ))}
        <button
          type="button"
          class="button joker"
          aria-label="Joker"
          data-once
          aria-pressed={isJoker}
          onClick={many ? playJoker : () => tapRank(JOKER)}
        >
          <Suit suit={JOKER} />
        </button>
      </div>
      <div class="suits">
        {isJoker ? (
          <button type="button" class="button" data-suit={JOKER} data-once onClick={playJoker}>
            <Suit suit={JOKER} /> Yes, the joker
          </button>
        ) : (
          Object.entries(SUITS).map(([suit, name]) => (
            <button
              key={suit}
              type="button"
              class="button"
              data-suit={suit}
              data-once
              aria-label={ranks.length === 1 ? cardName(ranks[0] + suit) : name}
              aria-disabled={ranks.length === 0}
              onClick={() => tapSuit(suit)}
            >
              {ranks.length > 0 && <span class="held">{ranks.join(" ")}</span>}
              <Suit suit={suit} />
            </button>
          ))
        )}
      </div>
    </fieldset>
  );
}

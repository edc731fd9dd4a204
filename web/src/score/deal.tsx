import { useState } from "preact/hooks";
import { Keypad } from "../cards/keypad";
import { type Pile, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import type { Card, House } from "../referee/answers";
import { Button, Screen } from "../shell/parts";

export interface Deal {
  upcard: Card;
  under?: Card;
}

interface Turned {
  upcard: Card[];
  under: Card[];
}

interface Props {
  dealer: string;
  house: House;
  onDeal(deal: Deal): void;
  onBack(): void;
}

/** Asks for the cards of a deal that everybody sees. */
export function DealScreen({ dealer, house, onDeal, onBack }: Props) {
  const [turned, setTurned] = useState<Turned>({ upcard: [], under: [] });
  const [target, setTarget] = useState<Pile<Turned>>({ field: "upcard" });
  const place = placeFor(turned, setTurned, target, setTarget);
  const [[upcard], [under]] = [turned.upcard, turned.under];

  function put(cards: Card[]) {
    setTurned(withCards(turned, target, cards));
    if (house.shows_under && !under) setTarget({ field: "under" });
  }

  const tray = (
    <>
      <div class="bar">
        <p class="prompt" aria-live="polite">
          {target.field === "upcard" ? "The card turned up" : "The card shown under the stock"}: its rank, then its suit
        </p>
        <Button
          kind="primary"
          disabled={!upcard || (house.shows_under && !under)}
          onClick={() => onDeal({ upcard, under })}
        >
          Start
        </Button>
      </div>
      <Keypad onCards={put} />
    </>
  );
  return (
    <Screen tray={tray}>
      <div class="bar">
        <Button onClick={onBack}>‹ Back</Button>
        <h2>
          <bdi>{dealer}</bdi> deals
        </h2>
      </div>
      <Felt label="The deal">
        <Place title="Turned up" small {...place({ field: "upcard" })} />
        {house.shows_under && <Place title="Under card" small {...place({ field: "under" })} />}
      </Felt>
    </Screen>
  );
}

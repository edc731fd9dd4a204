import { useState } from "preact/hooks";
import { Keypad } from "../cards/keypad";
import { type Pile, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import type { Card, House } from "../referee/types";
import { Button, Screen } from "../shell/parts";
import { useDraftOn } from "../shell/remember";

export interface Deal {
  upcard: Card;
  under?: Card;
}

interface Turned {
  upcard: Card[];
  under: Card[];
}

interface Props {
  /** Tells this deal from any other, since its cards are remembered. */
  which: string;
  dealer: string;
  house: House;
  /** Says whether the game has begun. */
  onDeal(deal: Deal): Promise<boolean>;
  onBack(): void;
}

/** Asks for the cards of a deal that everybody sees. */
export function DealScreen({ which, dealer, house, onDeal, onBack }: Props) {
  const [turned, setTurned] = useDraftOn<Turned>("deal", which, { upcard: [], under: [] });
  const [target, setTarget] = useState<Pile<Turned>>({
    field: house.shows_under && turned.upcard[0] ? "under" : "upcard",
  });
  const [isBusy, setBusy] = useState(false);
  const place = placeFor(turned, setTurned, target, setTarget);
  const [[upcard], [under]] = [turned.upcard, turned.under];

  function put(cards: Card[]) {
    setTurned(withCards(turned, target, cards));
    if (house.shows_under && !under) setTarget({ field: "under" });
  }

  async function start() {
    setBusy(true);
    if (await onDeal({ upcard, under: house.shows_under ? under : undefined })) setTurned(null);
    else setBusy(false);
  }

  const tray = (
    <>
      <div class="bar">
        <p class="prompt" aria-live="polite">
          {target.field === "upcard" ? "The card turned up" : "The card shown under the stock"}: its rank, then its suit
        </p>
        <Button kind="primary" once disabled={isBusy || !upcard || (house.shows_under && !under)} onClick={start}>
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

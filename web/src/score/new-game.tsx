// Who plays, and under which rules; then the first deal.

import { useState } from "preact/hooks";
import { Names, Prose } from "../cards/drawn";
import { begin } from "../games/keeping";
import { Refusal } from "../games/refusal";
import { useAnswer } from "../referee/ask";
import type { Refused } from "../referee/types";
import { RulesButton } from "../rules/chooser";
import { myRules, rulesOfRecord, useHouse } from "../rules/chosen";
import { Button, Field, Screen, Waiting } from "../shell/parts";
import { remembered, useDraft } from "../shell/remember";
import { useStep } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { today } from "../shell/today";
import { type Deal, DealScreen } from "./deal";

const lastPlayers = remembered("localStorage", "players", ["", ""]);
const lastEvent = remembered("localStorage", "event", "");

export function NewGame() {
  const first = { names: lastPlayers.value, dealer: 0, event: lastEvent.value };
  const [seating, setSeating] = useDraft("new game", first);
  const { names, dealer, event } = seating;
  const dealing = useStep("deal");
  const [refused, setRefused] = useState<Refused>();
  const chosen = { ...useShared(myRules), players: names.length };
  const { latest: house, failure } = useHouse(chosen);
  const players = names.map((name, seat) => name.trim() || `Player ${seat + 1}`);
  const { latest: objection } = useAnswer("names", { players });

  async function start(deal: Deal) {
    lastPlayers.set(names);
    lastEvent.set(event);
    const occasion = { date: today(), event: event.trim() || undefined };
    const document = { ...occasion, rules: rulesOfRecord(chosen), players, dealer: players[dealer], deal };
    const refusal = await begin("keep", { document });
    setRefused(refusal);
    if (!refusal) setSeating(null);
    return !refusal;
  }

  const setNames = (names: string[]) => setSeating({ ...seating, names });
  function unseat(seat: number) {
    setSeating({
      event,
      names: names.toSpliced(seat, 1),
      dealer: dealer === seat ? 0 : dealer - Number(dealer > seat),
    });
  }

  if (!house) {
    return (
      <Screen>
        <Waiting failure={failure} />
      </Screen>
    );
  }
  if (dealing.isOpen) {
    return (
      <Names.Provider value={players}>
        <DealScreen which="first" dealer={players[dealer]} house={house} onDeal={start} onBack={dealing.close} />
        <Refusal title="The game cannot begin" refused={refused} onClose={() => setRefused(undefined)} />
      </Names.Provider>
    );
  }
  return (
    <Screen>
      <section class="panel stack">
        <h2>Who plays, clockwise?</h2>
        {names.map((name, seat) => (
          <div key={seat} class="bar seating">
            <input
              type="text"
              aria-label={`Player ${seat + 1}`}
              placeholder={`Player ${seat + 1}`}
              autocomplete="off"
              autocapitalize="words"
              value={name}
              onInput={(event) => setNames(names.with(seat, event.currentTarget.value))}
            />
            <label class="tick">
              <input
                type="radio"
                name="dealer"
                aria-label={`Player ${seat + 1} deals`}
                checked={dealer === seat}
                onChange={() => setSeating({ ...seating, dealer: seat })}
              />
              deals
            </label>
            {house.seats.includes(names.length - 1) && (
              <Button kind="quiet" once label={`Remove player ${seat + 1}`} onClick={() => unseat(seat)}>
                ✕
              </Button>
            )}
          </div>
        ))}
        {house.seats.includes(names.length + 1) && (
          <Button onClick={() => setNames([...names, ""])}>Add a player</Button>
        )}
        {objection && (
          <p class="notice bad" role="alert">
            <Prose text={objection} whole />
          </p>
        )}
        <Field
          label="The event, if it has a name"
          value={event}
          onInput={(event) => setSeating({ ...seating, event })}
        />
      </section>
      <RulesButton chosen={chosen} house={house} onChange={(rules) => myRules.set(rules)} seated />
      <Button kind="primary" disabled={Boolean(objection)} onClick={dealing.open}>
        Next: the deal
      </Button>
    </Screen>
  );
}

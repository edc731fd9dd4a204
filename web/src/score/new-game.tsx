// Who plays, and under which rules; then the first deal.

import { useState } from "preact/hooks";
import { Names } from "../cards/drawn";
import type { Remark } from "../referee/answers";
import { RulesButton } from "../rules/chooser";
import { lastChosen, rememberChosen, rulesOfRecord, useHouse } from "../rules/chosen";
import { Button, Screen, Waiting } from "../shell/parts";
import { recall, remember } from "../shell/remember";
import { type Deal, DealScreen } from "./deal";
import { begin } from "./keeping";
import { Refusal } from "./refusal";

/** The local date, as a record has it. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function NewGame() {
  const [names, setNames] = useState(() => recall("localStorage", "players", ["", ""]));
  const [dealer, setDealer] = useState(0);
  const [rules, setRules] = useState(lastChosen);
  const [stage, setStage] = useState<"seating" | "dealing" | "beginning">("seating");
  const [refused, setRefused] = useState<Remark[]>([]);
  const chosen = { ...rules, players: names.length };
  const { latest: house, failure } = useHouse(chosen);
  const players = names.map((name, seat) => name.trim() || `Player ${seat + 1}`);

  async function start({ upcard, under }: Deal) {
    if (stage === "beginning") return;
    setStage("beginning");
    remember("localStorage", "players", names);
    rememberChosen(chosen);
    const deal = { upcard, under };
    setRefused(await begin({ date: today(), rules: rulesOfRecord(rules), players, dealer: players[dealer], deal }));
    setStage("dealing");
  }

  function unseat(seat: number) {
    setNames(names.toSpliced(seat, 1));
    setDealer(dealer === seat ? 0 : dealer - Number(dealer > seat));
  }

  if (!house) {
    return (
      <Screen>
        <Waiting failure={failure} />
      </Screen>
    );
  }
  if (stage !== "seating") {
    return (
      <Names.Provider value={players}>
        <DealScreen dealer={players[dealer]} house={house} onDeal={start} onBack={() => setStage("seating")} />
        <Refusal title="The game cannot begin" remarks={refused} onClose={() => setRefused([])} />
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
                onChange={() => setDealer(seat)}
              />
              deals
            </label>
            {house.seats.includes(names.length - 1) && (
              <Button kind="quiet" label={`Remove player ${seat + 1}`} onClick={() => unseat(seat)}>
                ✕
              </Button>
            )}
          </div>
        ))}
        {house.seats.includes(names.length + 1) && (
          <Button onClick={() => setNames([...names, ""])}>Add a player</Button>
        )}
      </section>
      <RulesButton chosen={chosen} house={house} onChange={setRules} seated />
      <Button kind="primary" onClick={() => setStage("dealing")}>
        Next: the deal
      </Button>
    </Screen>
  );
}

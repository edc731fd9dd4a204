// Correcting the names, the occasion and the rules of a game that has begun.

import { useState } from "preact/hooks";
import { Keypad } from "../cards/keypad";
import type { Act } from "../referee/types";
import { RulesButton } from "../rules/chooser";
import { areSame, chosenIn, rulesOfRecord, useHouse } from "../rules/chosen";
import { Button, Dialog, Field, Screen } from "../shell/parts";
import { useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { draftName, gameName, type Scoring } from "./scoring";

export const useDetailsStep = () => useStep("details");

interface DetailProps {
  scoring: Scoring;
  label: string;
  value: string;
  type?: "date";
  act(text: string): Act;
}

function Detail({ scoring, label, value, type, act }: DetailProps) {
  const [text, setText] = useDraftOn(draftName(scoring, label), value, value);
  return (
    <div class="bar detail">
      <Field label={label} type={type} value={text} onInput={setText} />
      <Button
        kind="primary"
        label={`Save ${label.toLowerCase()}`}
        disabled={text.trim() === value}
        onClick={() => scoring.act(act(text.trim()))}
      >
        Save
      </Button>
    </div>
  );
}

function RulesDetail({ scoring }: { scoring: Scoring }) {
  const { sheet, keeping, outlook } = scoring;
  const recorded = chosenIn(sheet.house);
  const [chosen, setChosen] = useDraftOn(draftName(scoring, "rules"), JSON.stringify(recorded), recorded);
  const { latest: house = sheet.house } = useHouse(chosen);
  const [needsUnder, setNeedsUnder] = useState<number | null>(null);

  async function apply() {
    await scoring.act({ rules: JSON.stringify(rulesOfRecord(chosen)) });
    const game = keeping.value.refused?.needs_under ?? null;
    if (game) keeping.dismiss();
    setNeedsUnder(game);
  }

  return (
    <div class="bar">
      <RulesButton chosen={chosen} house={house} onChange={setChosen} seated />
      <Button kind="primary" label="Save rules" disabled={areSame(chosen, recorded)} onClick={apply}>
        Save
      </Button>
      {needsUnder && (
        <Dialog title="Which card is under the stock?" onClose={() => setNeedsUnder(null)}>
          <p>These rules show the under card. {sheet.wins && `This is for: ${gameName(outlook, needsUnder - 1)}.`}</p>
          <Keypad onCards={async ([under]) => (await scoring.act({ under }, needsUnder)) && apply()} />
        </Dialog>
      )}
    </div>
  );
}

export function Details({ scoring }: { scoring: Scoring }) {
  const { players, date, event } = scoring.sheet;
  const screen = useDetailsStep();
  return (
    <Screen>
      <div class="bar">
        <Button onClick={screen.close}>‹ The game</Button>
        <h2>Names, rules and date</h2>
      </div>
      <section class="panel stack">
        {players.map((name, player) => (
          <Detail
            key={player}
            scoring={scoring}
            label={`Player ${player + 1}`}
            value={name}
            act={(name) => ({ rename: { player, name } })}
          />
        ))}
        <Detail scoring={scoring} label="Date" type="date" value={date ?? ""} act={(date) => ({ date })} />
        <Detail scoring={scoring} label="Event" value={event ?? ""} act={(event) => ({ event })} />
        <RulesDetail scoring={scoring} />
      </section>
    </Screen>
  );
}

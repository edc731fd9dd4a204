// A game that has ended: who won, and the next deal.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Result } from "../games/result";
import { Button, Choice, Dialog } from "../shell/parts";
import { useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { DealScreen } from "./deal";
import { draftName, type Scoring, seatsOf } from "./scoring";

/** Asks who won a stock-out in which hands stayed hidden. */
export function WhoWon({ scoring, game, onNamed }: { scoring: Scoring; game?: number; onNamed?(): void }) {
  const name = async (seat: number) => (await scoring.act({ winners: [seat] }, game)) && onNamed?.();
  return <Choice legend="Who won?" among={seatsOf(scoring.sheet)} once onChoose={name} />;
}

export function useNextDeal(scoring: Scoring) {
  const { due, games } = scoring.outlook;
  const next = due.due === "over" ? due.next : null;
  const which = draftName(scoring, `after ${games.length}`);
  const [chosen, choose] = useDraftOn<number | null>("dealer", which, null);
  const dealer = next?.dealer ?? chosen;
  return { next, which, dealer, choose, screen: useStep("deal", next !== null && dealer !== null) };
}

export function NextDeal({ scoring }: { scoring: Scoring }) {
  const { which, dealer, screen } = useNextDeal(scoring);
  const { players, house } = scoring.sheet;
  return (
    <DealScreen
      {...{ which, house }}
      dealer={players[dealer ?? 0]}
      onDeal={(deal) => scoring.keeping.play({ act: { deal: { ...deal, dealer } } })}
      onBack={screen.close}
    />
  );
}

/** The tray when the game is over. */
export function Ending({ scoring, buttons }: { scoring: Scoring; buttons: ComponentChildren }) {
  const { sheet, outlook } = scoring;
  const { next, choose, screen } = useNextDeal(scoring);
  const [isAsking, setAsking] = useState(false);
  const needsWinner = outlook.games.at(-1)?.needs_winner;

  function goOn() {
    setAsking(false);
    screen.open();
  }

  function dealBy(seat: number | null) {
    choose(seat);
    if (needsWinner) setAsking(true);
    else goOn();
  }

  return (
    <>
      <Result sheet={sheet} />
      {needsWinner && <WhoWon scoring={scoring} />}
      {next?.dealer === null && (
        <Choice legend="Who deals the next game?" among={seatsOf(sheet)} once onChoose={dealBy} />
      )}
      <div class="segments">
        {buttons}
        {next && next.dealer !== null && (
          <Button kind="primary" once onClick={() => dealBy(null)}>
            Next game
          </Button>
        )}
        {!next && (
          <a class="button primary" href="#score/new">
            New match
          </a>
        )}
      </div>
      {isAsking && (
        <Dialog title="This game has no winner yet" onClose={() => setAsking(false)}>
          <WhoWon scoring={scoring} onNamed={goOn} />
          <Button once onClick={goOn}>
            Nobody knows: go on
          </Button>
          <p class="muted">It then counts for nobody, until you name the winner among the match’s games.</p>
        </Dialog>
      )}
    </>
  );
}

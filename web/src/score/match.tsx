// A match: where the game in hand stands in it, and its earlier games.

import { Prose } from "../cards/drawn";
import { Scores } from "../games/result";
import type { Sheet } from "../referee/types";
import { rulesName } from "../rules/chosen";
import { Button, Screen } from "../shell/parts";
import { useDraft } from "../shell/remember";
import { useStep } from "../shell/route";
import { WhoWon } from "./ending";
import { Log } from "./log";
import { draftName, gameName, type Scoring } from "./scoring";

export const useMatchStep = () => useStep("match");

function Wins({ sheet: { wins, players } }: { sheet: Sheet }) {
  return (
    wins && (
      <ul class="plain games-won" aria-label="Games won">
        {wins.map((won, seat) => (
          <li key={players[seat]}>
            <bdi>{players[seat]}</bdi> <b>{won}</b>
          </li>
        ))}
      </ul>
    )
  );
}

export function Heading({ scoring: { sheet, outlook, act } }: { scoring: Scoring }) {
  const match = useMatchStep();
  const count = outlook.games.length;
  return (
    <>
      <div class="bar game-heading">
        <a href="#score">‹ Games</a>
        <p class="muted">
          {sheet.wins && <b>{gameName(outlook, count - 1)} · </b>}
          {rulesName(sheet.house)}
        </p>
        {outlook.may_redeal && (
          <Button once onClick={() => act("redeal")}>
            Void deal
          </Button>
        )}
      </div>
      {count > 1 && (
        <div class="bar game-heading">
          <Wins sheet={sheet} />
          <Button onClick={match.open}>Earlier games</Button>
        </div>
      )}
    </>
  );
}

export function MatchScreen({ scoring }: { scoring: Scoring }) {
  const { sheet, outlook } = scoring;
  const match = useMatchStep();
  const [open, setOpen] = useDraft(draftName(scoring, "earlier game"), 0);
  return (
    <Screen>
      <div class="bar">
        <Button onClick={match.close}>‹ The game in hand</Button>
        <h2>The match</h2>
      </div>
      <Wins sheet={sheet} />
      {sheet.games.map((game, index) => (
        <section key={index} class="panel stack">
          <h3>{gameName(outlook, index)}</h3>
          <p>
            <Prose text={game.result} whole />
          </p>
          {outlook.games[index].needs_winner && <WhoWon scoring={scoring} game={index + 1} />}
          <Button
            label={`The turns of ${gameName(outlook, index).toLowerCase()}`}
            pressed={open === index + 1}
            onClick={() => setOpen(open === index + 1 ? null : index + 1)}
          >
            Its turns, to see or correct
          </Button>
          {open === index + 1 && (
            <>
              <Scores players={sheet.players} game={game} />
              {game.is_claimed && <WhoWon scoring={scoring} game={index + 1} />}
              <Log scoring={scoring} game={index + 1} />
            </>
          )}
        </section>
      ))}
    </Screen>
  );
}

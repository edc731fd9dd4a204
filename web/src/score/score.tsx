import { GameList, Unlisted, useGames } from "../games/list";
import { Cleared, SafetyPanel, SafetyReminder } from "../games/safety";
import { Screen } from "../shell/parts";
import type { Route } from "../shell/route";
import { GameView } from "./game";
import { NewGame } from "./new-game";
import { Season } from "./season";

function Games() {
  const listed = useGames();
  const scored = listed?.games.filter(({ job }) => !job);
  return (
    <Screen>
      <div class="segments">
        <a class="button primary" href="#score/new">
          New game
        </a>
        <a class="button" href="#score/season">
          The season
        </a>
        <a class="button" href="#score/file">
          Save or restore
        </a>
      </div>
      {listed && (listed.isWhole ? <Cleared games={listed.games} /> : <Unlisted />)}
      {scored?.length === 0 && (
        <p class="panel">
          Keep the score of a game as it is played. The usual turn is two taps: the rank and the suit of its discard.
          Each turn is checked against the rules, and saved on this device.
        </p>
      )}
      {listed && listed.games.length > 0 && <SafetyReminder />}
      <GameList games={scored ?? []} />
    </Screen>
  );
}

function SaveOrRestore() {
  const listed = useGames();
  return (
    <Screen>
      <div class="bar game-heading">
        <a href="#score">‹ Games</a>
      </div>
      {listed?.isWhole === false && <Unlisted />}
      {listed && <SafetyPanel games={listed.games} />}
    </Screen>
  );
}

export function Score({ route }: { route: Route }) {
  if (route.part === "") return <Games />;
  if (route.part === "file") return <SaveOrRestore />;
  if (route.part === "season") return <Season />;
  return route.part === "new" ? <NewGame /> : <GameView route={route} />;
}

import { Prose } from "../cards/drawn";
import type { Sheet } from "../referee/answers";
import { label } from "../rules/chosen";
import { Button } from "../shell/parts";
import type { Keeper } from "./keeping";

/** Which game this is, how its match stands, and the scores if it has them. */
export function Heading({ sheet: { tally, house, players, outlook }, keeper }: { sheet: Sheet; keeper: Keeper }) {
  return (
    <>
      <div class="bar game-heading">
        <a href="#score">‹ Games</a>
        <p class="muted">
          {tally.wins && <b>Game {tally.game} · </b>}
          {label(house.base)} rules
        </p>
        {outlook.may_redeal && <Button onClick={() => keeper.act("redeal")}>Void deal</Button>}
      </div>
      {tally.wins && (
        <ul class="plain games-won" aria-label="Games won">
          {tally.wins.map((wins, seat) => (
            <li key={players[seat]}>
              <bdi>{players[seat]}</bdi> <b>{wins}</b>
            </li>
          ))}
        </ul>
      )}
      {tally.sums && outlook.due === "over" && (
        <ul class="plain panel sums" aria-label="Scores">
          {tally.sums.map((sum, seat) => (
            <li key={players[seat]}>
              <b>
                <bdi>{players[seat]}</bdi>:
              </b>{" "}
              <Prose text={sum} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

import { Prose } from "../cards/drawn";
import type { GameSheet, Sheet } from "../referee/types";

/** How the last game ended, and how its match stands. */
export function Result({ sheet: { games, standing } }: { sheet: Sheet }) {
  return (
    <div role="status" class="result">
      <h2>
        <Prose text={games.at(-1)?.result ?? ""} whole />
      </h2>
      {standing && <Prose text={standing} whole />}
    </div>
  );
}

/** How each score at a stock-out adds up or, where hands stayed hidden, what it may be. */
export function Scores({ players, game: { scores } }: { players: string[]; game: GameSheet }) {
  return (
    <ul class="plain panel sums" aria-label="Scores">
      {scores.map(({ seat, text }) => (
        <li key={seat}>
          <b>
            <bdi>{players[seat]}</bdi>:
          </b>{" "}
          <Prose text={text} />
        </li>
      ))}
    </ul>
  );
}

// The season's table from the games on this device: the answer of `standings`.

import { Prose } from "../cards/drawn";
import { streamOf } from "../games/archive";
import { Unlisted, useGames } from "../games/list";
import { addressOf, type Game } from "../games/store";
import { type Request, useAnswer } from "../referee/ask";
import type { Standings } from "../referee/types";
import { counted, percent } from "../shared";
import { Button, Choice, Field, Screen, Waiting } from "../shell/parts";
import { useDraft } from "../shell/remember";
import { SendButtons } from "../shell/share";

type Order = NonNullable<Request<"standings">["by"]>;

const ORDERS: [Order, string][] = [
  ["wins", "Wins"],
  ["share", "Share"],
  ["rating", "Rating"],
  ["points", "Points"],
];

/** In place of the messages that speak of files. */
const PLAINLY: Partial<Record<Standings["warnings"][number]["code"], string>> = {
  illegal: "It breaks a rule. Open it, to correct that or let it stand.",
  undated: "Its date is missing or unclear. Open it, and correct the date under More.",
  duplicate: "It is the same game as another here, and only that one is counted.",
  "looks-alike": "It may be the same game as another here. Both are counted, until you delete one.",
};

function Table({ standings, onPlayer }: { standings: Standings; onPlayer(name: string): void }) {
  return (
    <table class="standings">
      <thead>
        <tr>
          {["Rank", "Player", "Games", "Wins", "Share", "Rating", "Points"].map((title) => (
            <th key={title} scope="col">
              {title === "Rank" ? <span class="unseen">Rank</span> : title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.players.map(({ rank, name, games, wins, win_share, rating, points, with_rulings }) => (
          <tr key={name}>
            <td>{rank}</td>
            <th scope="row">
              <button type="button" onClick={() => onPlayer(name)}>
                <bdi>{name}</bdi>
              </button>
            </th>
            <td>
              {games}
              {with_rulings > 0 && "*"}
            </td>
            <td>{wins}</td>
            <td>{percent(win_share)}</td>
            <td>{rating}</td>
            <td>{points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Notes({ title, notes, games }: { title: string; notes: Standings["warnings"]; games: Game[] }) {
  if (notes.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      <ul class="plain">
        {notes.map(({ document, game, code, message }, index) => (
          <li key={index} class="choice">
            <p>
              <b>
                <a href={addressOf(games[document - 1])}>{games[document - 1].title}</a>
                {game && `, game ${game}`}
              </b>
              <Prose text={PLAINLY[code] ?? message} whole />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function SeasonOf({ games }: { games: Game[] }) {
  const first = { order: "wins" as Order, from: "", to: "", event: "", player: "" };
  const [view, setView] = useDraft("season", first);
  const { order, from, to, event, player } = view;
  const cut = { from: from || undefined, to: to || undefined, event: event.trim() || undefined };
  const request = { document: streamOf(games), voice: "taps", by: order, ...cut } as const;
  const { answer, latest: standings, failure } = useAnswer("standings", request);
  const { answer: csv } = useAnswer<"standings", string>("standings", answer && { ...request, format: "csv" });
  const isListed = answer?.players.some(({ name }) => name === player);
  const against = useAnswer("standings", isListed && { ...request, player }).answer?.head_to_head;
  return (
    <>
      <section class="panel stack">
        <Choice legend="In order of" among={ORDERS} chosen={order} onChoose={(order) => setView({ ...view, order })} />
        {standings && !failure ? (
          <>
            <Table standings={standings} onPlayer={(player) => setView({ ...view, player })} />
            <p class="muted">
              {counted(standings.games, "game")} counted
              {standings.outside > 0 && `, and ${standings.outside} outside these dates or this event`}.{" "}
              {standings.on_trust.length > 0 && `Taken on trust: ${standings.on_trust.length}. `}
              {standings.with_rulings.length > 0 && `* With a ruling: ${standings.with_rulings.length}. `}
              Tap a name for their games against each of the others.
            </p>
          </>
        ) : (
          <Waiting failure={failure} />
        )}
        {against && (
          <div class="notice good" role="status">
            {against.against.map(({ name, games, wins, losses }) => (
              <p key={name}>
                <bdi>{against.player}</bdi> against <bdi>{name}</bdi>: won {wins} and lost {losses} of {games}.
              </p>
            ))}
          </div>
        )}
        <div class="segments">
          {csv && <SendButtons title="vazhushal season" text={csv} ending="csv" label="Download as CSV" />}
        </div>
        <details open={Object.values(cut).some(Boolean) || undefined}>
          <summary>Only some dates, or one event</summary>
          <div class="stack">
            <Field type="date" label="From" value={from} onInput={(from) => setView({ ...view, from })} />
            <Field type="date" label="To" value={to} onInput={(to) => setView({ ...view, to })} />
            <Field label="Event" value={event} onInput={(event) => setView({ ...view, event })} />
            <Button onClick={() => setView({ ...first, order })}>Count them all</Button>
          </div>
        </details>
      </section>
      <Notes title="Not counted" notes={answer?.not_counted ?? []} games={games} />
      <Notes title="Worth a look" notes={answer?.warnings ?? []} games={games} />
    </>
  );
}

export function Season() {
  const listed = useGames();
  // A rating depends on the order of a day's games, so they come as they were played.
  const games = listed?.games.filter(({ job }) => !job).reverse();
  return (
    <Screen>
      <div class="bar game-heading">
        <a href="#score">‹ Games</a>
        <h2>The season</h2>
      </div>
      {listed?.isWhole === false && <Unlisted />}
      {games?.length === 0 && <p class="panel">The games whose score you keep on this device make the table here.</p>}
      {games && games.length > 0 && <SeasonOf games={games} />}
    </Screen>
  );
}

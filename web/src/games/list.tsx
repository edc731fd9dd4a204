// The games on this device, the latest first.

import { useEffect, useState } from "preact/hooks";
import { askAgain, useAttempt } from "../referee/ask";
import { download } from "../shell/files";
import { Button, Dialog, Notice } from "../shell/parts";
import { addressOf, type Game, list, news, remove, unsaved } from "./store";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export interface Listed {
  games: Game[];
  /** False if the device's storage could not be read, so that these are only the games in memory. */
  isWhole: boolean;
}

export function useGames(): Listed | undefined {
  const [listed, setListed] = useState<Listed>();
  useEffect(() => {
    let asked = 0;
    async function refresh() {
      const [turn, waiting] = [++asked, [...unsaved.values()].map(({ game }) => game)];
      const stored = await list().catch(() => null);
      const games = [...(stored ?? []).filter(({ id }) => !waiting.some((game) => game.id === id)), ...waiting];
      if (turn === asked)
        setListed({ games: games.sort((one, other) => other.changed - one.changed), isWhole: !!stored });
    }
    refresh();
    return news.watch(refresh);
  }, [useAttempt()]);
  return listed;
}

export function Unlisted() {
  return (
    <Notice tone="bad" title="The saved games cannot be read">
      <p>The browser’s storage refuses, or does not answer. You can still play or keep score, and download the game.</p>
      <Button onClick={askAgain}>Try again</Button>
    </Notice>
  );
}

export function GameList({ games }: { games: Game[] }) {
  const [doomed, setDoomed] = useState<Game | null>(null);
  const [isStuck, setStuck] = useState(false);

  function destroy({ id }: Game) {
    setDoomed(null);
    remove(id).catch(() => setStuck(true));
  }

  return (
    <>
      {isStuck && <Notice tone="bad" title="The browser would not delete that game" />}
      <ul class="plain stack" aria-label="Games on this device">
        {games.map((game) => (
          <li key={game.id} class="panel saved-game">
            <a href={addressOf(game)}>
              <b>{game.title}</b>
              <span>{game.status}.</span>
              <span class="muted">{WHEN.format(game.changed)}</span>
            </a>
            <Button kind="quiet" once label={`Delete the game of ${game.title}`} onClick={() => setDoomed(game)}>
              Delete
            </Button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Delete this game?" onClose={() => setDoomed(null)}>
          <p>The game of {doomed.title} will be gone from this device for good.</p>
          <div class="segments">
            <Button onClick={() => download({ title: doomed.title, text: doomed.record })}>Download it</Button>
            <Button kind="bad" once onClick={() => destroy(doomed)}>
              Delete it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

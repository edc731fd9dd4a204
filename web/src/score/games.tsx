// The games on this device, the latest first.

import { useEffect, useState } from "preact/hooks";
import { download, fileName } from "../shell/files";
import { Button, Dialog, Notice, Screen } from "../shell/parts";
import { type Game, list, remove, unsaved, watch } from "./store";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Games() {
  const [games, setGames] = useState<Game[]>();
  const [trouble, setTrouble] = useState("");
  const [doomed, setDoomed] = useState<Game | null>(null);
  useEffect(() => {
    async function refresh() {
      const stored = await list().catch(() => {
        setTrouble("This browser does not let the site read or keep games. You can still keep score, and download it.");
        return [];
      });
      const all = [...stored.filter(({ id }) => !unsaved.has(id)), ...[...unsaved.values()].map(({ game }) => game)];
      setGames(all.sort((one, other) => other.changed - one.changed));
    }
    refresh();
    return watch(refresh);
  }, []);

  function destroy({ id }: Game) {
    setDoomed(null);
    remove(id).catch(() => setTrouble("The browser would not delete that game."));
  }

  return (
    <Screen>
      <a class="button primary" href="#score/new">
        New game
      </a>
      {trouble && (
        <Notice tone="bad">
          <p>{trouble}</p>
        </Notice>
      )}
      {games?.length === 0 && (
        <p class="panel">
          Keep the score of a game as it is played. The usual turn is two taps: the rank and the suit of its discard.
          Each turn is checked against the rules, and saved on this device.
        </p>
      )}
      <ul class="plain stack" aria-label="Games on this device">
        {games?.map((game) => (
          <li key={game.id} class="panel saved-game">
            <a href={`#score/${game.id}`}>
              <b>{game.title}</b>
              <span>{game.status}.</span>
              <span class="muted">{WHEN.format(game.changed)}</span>
            </a>
            <Button kind="quiet" label={`Delete the game of ${game.title}`} onClick={() => setDoomed(game)}>
              Delete
            </Button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title="Delete this game?" onClose={() => setDoomed(null)}>
          <p>The game of {doomed.title} will be gone from this device for good.</p>
          <div class="segments">
            <Button onClick={() => download(fileName(doomed.title, doomed.record), doomed.record)}>Download it</Button>
            <Button kind="bad" onClick={() => destroy(doomed)}>
              Delete it
            </Button>
          </div>
        </Dialog>
      )}
    </Screen>
  );
}

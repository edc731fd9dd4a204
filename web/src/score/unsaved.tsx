import { useEffect, useState } from "preact/hooks";
import { download, fileName } from "../shell/files";
import { Button } from "../shell/parts";
import { saveAndFollow } from "./keeping";
import { unsaved, watch } from "./store";

/** A warning on every screen, for as long as any game is only in this tab's memory. */
export function UnsavedGames() {
  const [games, setGames] = useState([...unsaved.values()]);
  useEffect(() => watch(() => setGames([...unsaved.values()])), []);
  return games.map(({ game, stored, why }) => (
    <div key={game.id} class="notice bad unsaved" role="alert">
      <p>
        <b>Not saved on this device:</b> {why}. Download <a href={`#score/${game.id}`}>this game</a> before you close
        the tab.
      </p>
      <div class="segments">
        <Button onClick={() => download(fileName(game.title, game.record), game.record)}>Download</Button>
        <Button onClick={() => saveAndFollow(game, stored)}>Try again</Button>
      </div>
    </div>
  ));
}

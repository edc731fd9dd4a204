import { download } from "../shell/files";
import { Button } from "../shell/parts";
import { useShared } from "../shell/shared-value";
import { archiveOf } from "./archive";
import { addressOf, flush, news, unsaved } from "./store";

/** A warning on every screen, for as long as any game is only in this tab's memory. */
export function UnsavedGames() {
  useShared(news);
  const failed = [...unsaved.values()].filter(({ why }) => why);
  const [first] = failed;
  if (!first) return null;
  const { game, why } = first;
  return (
    <div class="notice bad unsaved" role="alert">
      <p>
        <b>Not saved on this device:</b> {why}. Download <a href={addressOf(game)}>this game</a>
        {failed.length > 1 && ` and ${failed.length - 1} more`} before you close the tab.
      </p>
      <div class="segments">
        <Button
          onClick={() =>
            download(
              failed.length > 1 ? archiveOf(failed.map(({ game }) => game)) : { title: game.title, text: game.record },
            )
          }
        >
          Download
        </Button>
        <Button onClick={() => Promise.all(failed.map(({ game }) => flush(game.id)))}>Try again</Button>
      </div>
    </div>
  );
}

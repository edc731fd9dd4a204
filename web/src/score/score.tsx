import type { Route } from "../shell/route";
import { GameView } from "./game";
import { Games } from "./games";
import { NewGame } from "./new-game";

export function Score({ route: { part, query } }: { route: Route }) {
  if (part === "") return <Games />;
  return part === "new" ? <NewGame /> : <GameView id={part} isCopy={query === "copy"} />;
}

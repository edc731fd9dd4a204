// What stands round a game in Score and in Play.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Names, Prose, Wilds } from "../cards/drawn";
import { askAgain } from "../referee/ask";
import type { Sheet } from "../referee/types";
import { InForce } from "../rules/rule";
import { download } from "../shell/files";
import { Button, Dialog, Notice, Screen, Waiting } from "../shell/parts";
import { type Route, showAddress } from "../shell/route";

/** Stands for a game that is still being loaded, or cannot be. */
export function NoGame({ route, failure }: { route: Route; failure?: { why: string; record?: string } }) {
  if (!failure) {
    return (
      <Screen>
        <Waiting />
      </Screen>
    );
  }
  const { why, record } = failure;
  return (
    <Screen>
      <Notice tone="bad" title="This game cannot be opened">
        <p>
          <Prose text={why} whole />
        </p>
        <div class="segments">
          <a class="button" href={`#${route.job}`}>
            All games
          </a>
          {record ? (
            <Button onClick={() => download({ title: "game", text: record })}>Download it</Button>
          ) : (
            <Button onClick={askAgain}>Try again</Button>
          )}
        </div>
      </Notice>
    </Screen>
  );
}

export function GameFrame({ route, sheet, children }: { route: Route; sheet: Sheet; children: ComponentChildren }) {
  const [isCopy, setCopy] = useState(route.query === "copy");

  function understood() {
    setCopy(false);
    showAddress(`#${route.job}/${route.part}`);
  }

  return (
    <Names.Provider value={sheet.players}>
      <InForce.Provider value={sheet.house}>
        <Wilds.Provider value={sheet.wild}>
          {children}
          {isCopy && (
            <Dialog title="Kept as a copy" onClose={understood}>
              <p>
                Another tab changed this game at the same time. Both versions are kept among the games: this is the
                copy.
              </p>
            </Dialog>
          )}
        </Wilds.Provider>
      </InForce.Provider>
    </Names.Provider>
  );
}

// Playing against the computer: a first game that teaches, a new game, and those to go on with.

import { useState } from "preact/hooks";
import { begin } from "../games/keeping";
import { GameList, Unlisted, useGames } from "../games/list";
import { Refusal } from "../games/refusal";
import type { Request } from "../referee/ask";
import type { Level, Refused } from "../referee/types";
import { RulesButton } from "../rules/chooser";
import { myRules, useHouse } from "../rules/chosen";
import { Button, Choice, Field, Screen, Waiting } from "../shell/parts";
import { remembered } from "../shell/remember";
import type { Route } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { today } from "../shell/today";
import { firstGame, hasLearnt, isCoaching } from "./lesson";
import { SittingView } from "./sitting";

const LEVELS: [Level, string][] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

const choices = remembered("localStorage", "play", { name: "", opponents: 1, level: "medium" as Level });

function Lobby() {
  const chosen = useShared(choices);
  const { name, opponents, level } = chosen;
  const rules = { ...useShared(myRules), players: opponents + 1 };
  const { latest: house, failure } = useHouse(rules);
  const listed = useGames();
  const [refused, setRefused] = useState<Refused>();
  const [isBusy, setBusy] = useState(false);
  const who = name.trim() || "Guest";

  async function start(request: Request<"play">, coached: boolean) {
    setBusy(true);
    if (coached || hasLearnt.value) isCoaching.set(coached);
    const refusal = await begin("play", request, { replace: false });
    setRefused(refusal);
    if (refusal) setBusy(false);
  }

  function deal() {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    start({ rules: rules.base, set: rules.set, begin: { name: who, opponents, level, seed, date: today() } }, false);
  }

  const lesson = (
    <section class="panel stack">
      <h2>New to Vazhushal?</h2>
      <p>It is a rummy from Chennai. Learn it in one short game, with a coach who explains each step.</p>
      <Button
        kind={hasLearnt.value ? undefined : "primary"}
        once
        disabled={isBusy}
        onClick={() => start({ document: firstGame() }, true)}
      >
        Teach me
      </Button>
    </section>
  );
  return (
    <Screen>
      {!hasLearnt.value && lesson}
      <section class="panel stack">
        <h2>Play the computer</h2>
        <Field label="Your name" value={name} onInput={(name) => choices.set({ ...chosen, name })} />
        {house ? (
          <>
            <Choice
              legend="Opponents"
              among={house.seats.map((players) => [players - 1, String(players - 1)])}
              chosen={opponents}
              onChoose={(opponents) => choices.set({ ...chosen, opponents })}
            />
            <Choice
              legend="Level"
              among={LEVELS}
              chosen={level}
              onChoose={(level) => choices.set({ ...chosen, level })}
            />
            <RulesButton chosen={rules} house={house} onChange={(rules) => myRules.set(rules)} seated />
            <Button kind={hasLearnt.value ? "primary" : undefined} once disabled={isBusy} onClick={deal}>
              Deal
            </Button>
          </>
        ) : (
          <Waiting failure={failure} />
        )}
      </section>
      {listed?.isWhole === false && <Unlisted />}
      <GameList games={listed?.games.filter(({ job }) => job === "play") ?? []} />
      {hasLearnt.value && lesson}
      <Refusal title="The game cannot begin" refused={refused} onClose={() => setRefused(undefined)} />
    </Screen>
  );
}

export function Play({ route }: { route: Route }) {
  return route.part ? <SittingView route={route} /> : <Lobby />;
}

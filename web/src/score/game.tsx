// A game that is being kept. What it shows follows from what the scorekeeper is waiting for.

import { useLayoutEffect } from "preact/hooks";
import { Table } from "../cards/drawn";
import { GameFrame, NoGame } from "../games/frame";
import { useKeeping } from "../games/keeping";
import { RecordPanel, ReviewScreen, useReviewStep } from "../games/record-panel";
import { Refusal } from "../games/refusal";
import { Scores } from "../games/result";
import { SafetyReminder } from "../games/safety";
import { ToldBack } from "../games/told";
import { Remarks } from "../move/remarks";
import { Button, Screen } from "../shell/parts";
import { leaveSteps, type Route } from "../shell/route";
import { CatchUp, useCatchUpStep } from "./catch-up";
import { CorrectionScreen, useCorrection } from "./correction";
import { Details, useDetailsStep } from "./details";
import { Ending, NextDeal, useNextDeal } from "./ending";
import { Entry } from "./entry";
import { Log } from "./log";
import { Heading, MatchScreen, useMatchStep } from "./match";
import { MoreButton } from "./more";
import { draftName, type Scoring } from "./scoring";

function AtTable({ scoring }: { scoring: Scoring }) {
  const { keeping, sheet, outlook, act } = scoring;
  const { table, players, games, warnings, errors } = sheet;
  const { news, earlier, now } = keeping.value;
  const { due } = outlook;
  const game = games[games.length - 1];
  const last = game.steps.slice(-1);
  const warning = warnings.find(({ turn }) => turn !== null && turn === last[0]?.turn);

  const above = <Heading scoring={scoring} />;
  const below = (
    <>
      <Remarks remarks={warnings} tone="doubt" />
      <section class="panel">
        <h2>
          The turns <span class="muted">tap one to correct it</span>
        </h2>
        <Log scoring={scoring} game={games.length} />
      </section>
      <RecordPanel sheet={sheet} />
    </>
  );
  const told = (
    <ToldBack steps={now?.said ? [] : last} news={news ?? now?.said} warning={warning?.message}>
      {earlier && earlier.length > 0 && (
        <Button once onClick={() => keeping.putBack()}>
          Put it back
        </Button>
      )}
    </ToldBack>
  );
  const buttons = (
    <>
      <Button once disabled={!outlook.undo} onClick={() => act("undo")}>
        Undo
      </Button>
      <MoreButton scoring={scoring} />
    </>
  );
  if (table && (due.due === "turn" || due.due === "show")) {
    return (
      <Entry
        {...{ sheet, table, above, below, told, buttons }}
        draft={draftName(scoring, "entry")}
        seat={due.player}
        turn={due.due === "turn" ? due.turn : null}
        onTapped={(play) => keeping.play({ act: { play } })}
        onTyped={(line) => keeping.play({ line })}
      />
    );
  }
  const mending = (
    <>
      <p class="prompt">The record breaks a rule. Tap the turn in the list to correct it, or let it stand.</p>
      <div class="segments">
        <Button once onClick={() => act("stand")}>
          Let it stand
        </Button>
        {buttons}
      </div>
    </>
  );
  const tray = (
    <>
      {told}
      {due.due === "over" ? <Ending scoring={scoring} buttons={buttons} /> : mending}
    </>
  );
  return (
    <Screen key="ended" tray={tray}>
      {above}
      <Remarks remarks={errors} tone="bad" />
      <Scores players={players} game={game} />
      {due.due === "over" && <SafetyReminder />}
      {table && <Table table={table} names={players} />}
      {below}
    </Screen>
  );
}

function Screens({ scoring }: { scoring: Scoring }) {
  const { sheet, keeping } = scoring;
  const { correction } = useCorrection(scoring);
  const [catchingUp, details, match, review] = [useCatchUpStep(), useDetailsStep(), useMatchStep(), useReviewStep()];
  const dealing = useNextDeal(scoring).screen;
  const { refused } = keeping.value;
  useLayoutEffect(() => catchingUp.close, [sheet.record]);

  function letStand() {
    keeping.dismiss();
    keeping.play({ ...refused?.asked, stands: true });
  }

  function catchUp() {
    keeping.dismiss();
    leaveSteps();
    catchingUp.open();
  }

  const shown = () => {
    if (correction) return <CorrectionScreen scoring={scoring} correction={correction} />;
    if (catchingUp.isOpen && sheet.table) return <CatchUp scoring={scoring} table={sheet.table} />;
    if (dealing.isOpen) return <NextDeal scoring={scoring} />;
    if (details.isOpen) return <Details scoring={scoring} />;
    if (match.isOpen) return <MatchScreen scoring={scoring} />;
    return review.isOpen ? <ReviewScreen sheet={sheet} /> : <AtTable scoring={scoring} />;
  };
  return (
    <>
      {shown()}
      <Refusal title="Not recorded" refused={refused} onClose={() => keeping.dismiss()}>
        {refused?.may_stand && (
          <Button once onClick={letStand}>
            The table let it stand
          </Button>
        )}
        {refused?.may_catch_up && !catchingUp.isOpen && (
          <Button once onClick={catchUp}>
            I missed something: catch up
          </Button>
        )}
      </Refusal>
    </>
  );
}

export function GameView({ route }: { route: Route }) {
  const keeping = useKeeping("keep", route.part);
  const { now, failure } = keeping.value;
  if (!now) return <NoGame route={route} failure={failure} />;
  return (
    <GameFrame route={route} sheet={now.sheet}>
      <Screens scoring={{ ...now, keeping, act: (act, game) => keeping.act({ act, game }) }} />
    </GameFrame>
  );
}

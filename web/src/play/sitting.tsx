// A game against the computer. What it shows follows from who is due.

import { useEffect } from "preact/hooks";
import { Table } from "../cards/drawn";
import { GameFrame, NoGame } from "../games/frame";
import { type Keeping, useKeeping } from "../games/keeping";
import { RecordPanel, ReviewScreen, useReviewStep } from "../games/record-panel";
import { Refusal } from "../games/refusal";
import { Result, Scores } from "../games/result";
import { StepList, ToldBack } from "../games/told";
import { SAMPLES } from "../referee/effort";
import type { Played } from "../referee/types";
import { label, rulesName } from "../rules/chosen";
import { SectionView } from "../rules/how-to-play";
import { Button, Dialog, Screen, Tick } from "../shell/parts";
import { useDraft } from "../shell/remember";
import type { Route } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { CoachSays, WIPE } from "./coach";
import { hasLearnt, isCoaching } from "./lesson";
import { YourTurn } from "./turn";

/** The computer waits this long, so that each of its turns can be followed. */
const PAUSE_MS = 500;

interface Props {
  keeping: Keeping<"play">;
  played: Played;
}

type Topic = "menu" | "rules" | "welcome" | "";

function Heading({ keeping, played: { sheet, seat, level, due } }: Props) {
  const coaches = useShared(isCoaching);
  const hasPlayed = sheet.games.some(({ steps }) => steps.some(({ player }) => player === seat));
  const isNew = coaches && !hasLearnt.value && !hasPlayed;
  const [topic, setTopic] = useDraft<Topic>(`menu ${keeping.id}`, isNew ? "welcome" : "");
  const close = () => setTopic("");

  function act(act: "take_back" | "resign") {
    close();
    keeping.act({ act });
  }

  return (
    <div class="bar game-heading">
      <a href="#play">‹ Games</a>
      <p class="muted">
        {label(level)} · {rulesName(sheet.house)}
      </p>
      <Button onClick={() => setTopic("menu")}>More</Button>
      {topic === "menu" && (
        <Dialog title="This game" onClose={close}>
          <Button once disabled={!hasPlayed} onClick={() => act("take_back")}>
            Take back my last turn
          </Button>
          <Button onClick={() => setTopic("rules")}>How to play</Button>
          <Tick on={coaches} onChange={(on) => isCoaching.set(on)}>
            The coach explains each step
          </Tick>
          <Button kind="bad" once disabled={due === "over"} onClick={() => act("resign")}>
            Resign
          </Button>
        </Dialog>
      )}
      {(topic === "rules" || topic === "welcome") && (
        <Dialog title={topic === "rules" ? "How to play" : "Before you begin"} onClose={close}>
          {sheet.house.how_to_play.slice(0, topic === "rules" ? undefined : 1).map((section) => (
            <SectionView key={section.title} section={section} />
          ))}
          <Button kind="primary" once onClick={close}>
            {topic === "rules" ? "Back to the game" : "Let’s play"}
          </Button>
        </Dialog>
      )}
    </div>
  );
}

function AtTable(props: Props) {
  const { keeping, played } = props;
  const { sheet, seat, due } = played;
  const { table, players, games, record } = sheet;
  const { news, refused } = keeping.value;
  const [coaches, review] = [useShared(isCoaching), useReviewStep()];
  const game = games[games.length - 1];
  const since = game.steps.slice(game.steps.findLastIndex(({ player }) => player === seat) + 1);

  useEffect(() => {
    if (due === "over") hasLearnt.set(true);
    if (due !== "computer" || refused) return;
    const advance = () => keeping.play({ act: { advance: SAMPLES.turn } });
    // A tab that is out of sight leaves it to one that is not.
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      advance();
    }, PAUSE_MS);
    return () => clearInterval(timer);
  }, [record, refused]);

  const above = <Heading {...props} />;
  const told = <ToldBack steps={since.length > 0 ? since.slice(-2) : game.steps.slice(-1)} news={news} />;
  const below = (
    <>
      <section class="panel">
        <h2>The turns</h2>
        <StepList steps={game.steps} />
      </section>
      {due === "over" && <RecordPanel sheet={sheet} />}
    </>
  );
  if (due === "turn" && table) {
    const onTurn = (turn: string) => keeping.act({ act: { turn } });
    return <YourTurn {...{ played, table, since, above, below, told, onTurn }} id={keeping.id} />;
  }
  const trays = {
    turn: null,
    computer: <p class="prompt thinking">The computer is thinking…</p>,
    show: (
      <>
        <p class="prompt">The stock has run out. All now meld what they can, and score their melds less their hand.</p>
        <Button kind="primary" once onClick={() => keeping.act({ act: "show" })}>
          Lay down my best melds
        </Button>
      </>
    ),
    over: (
      <>
        <Result sheet={sheet} />
        {coaches && sheet.house.takes && <CoachSays text={`Now you know the game. ${WIPE}`} />}
        <div class="segments">
          <Button kind="primary" once onClick={review.open}>
            See the review
          </Button>
          <a class="button" href="#play">
            Play again
          </a>
        </div>
      </>
    ),
  };
  const tray = (
    <>
      {told}
      {trays[due]}
    </>
  );
  return (
    <Screen key="waiting" tray={tray}>
      {above}
      <Scores players={players} game={game} />
      {table && <Table table={table} names={players} mover={due === "over" ? null : seat} keepInView />}
      {below}
    </Screen>
  );
}

export function SittingView({ route }: { route: Route }) {
  const keeping = useKeeping("play", route.part);
  const { now: played, failure, refused } = keeping.value;
  const review = useReviewStep();
  if (!played) return <NoGame route={route} failure={failure} />;
  const { sheet, seat, due } = played;
  return (
    <GameFrame route={route} sheet={sheet}>
      {review.isOpen && due === "over" ? (
        <ReviewScreen sheet={sheet} of={sheet.players[seat]} />
      ) : (
        <AtTable keeping={keeping} played={played} />
      )}
      <Refusal title="That cannot be played" refused={refused} onClose={() => keeping.dismiss()} />
    </GameFrame>
  );
}

// Everything that happens at a real table besides turns.

import { useState } from "preact/hooks";
import type { Act } from "../referee/types";
import { Button, Choice, Dialog, Field } from "../shell/parts";
import { useCatchUpStep } from "./catch-up";
import { useDetailsStep } from "./details";
import { type Scoring, seatsOf, seatsPlaying } from "./scoring";

type Topic = "menu" | "leave" | "penalty" | "end";

interface Props {
  scoring: Scoring;
  act(act: Act): void;
}

function Leave({ scoring: { sheet }, act }: Props) {
  const among = seatsPlaying(sheet);
  return (
    <>
      <p>Their cards stay out of play, and the others go on. The last player left wins.</p>
      <Choice legend="Who resigns?" among={among} once onChoose={(resign) => act({ resign })} />
      <Choice legend="Or who forfeits, by a ruling?" among={among} once onChoose={(forfeit) => act({ forfeit })} />
    </>
  );
}

function Penalty({ scoring: { sheet }, act }: Props) {
  const [points, setPoints] = useState("10");
  return (
    <>
      <p>The points come off the player’s score at a stock-out, and off their season’s points.</p>
      <Field type="number" label="Points" value={points} onInput={setPoints} />
      <Choice
        legend="Who loses them?"
        among={seatsOf(sheet)}
        once
        onChoose={(player) => act({ penalty: { player, points: Math.round(Math.abs(Number(points))) } })}
      />
    </>
  );
}

function End({ scoring: { sheet }, act }: Props) {
  return (
    <>
      <p>If you have lost track of the play, just say how it ended.</p>
      <Choice legend="Who went out?" among={seatsPlaying(sheet)} once onChoose={(went_out) => act({ went_out })} />
      <Button once onClick={() => act("stock_out")}>
        The stock ran out
      </Button>
      <Button kind="bad" once onClick={() => act("abandon")}>
        Abandon it: it counts for nobody
      </Button>
    </>
  );
}

const TOPICS = {
  leave: { title: "Resign or forfeit", View: Leave },
  penalty: { title: "A penalty", View: Penalty },
  end: { title: "End the game", View: End },
};

export function MoreButton({ scoring }: { scoring: Scoring }) {
  const [topic, setTopic] = useState<Topic | null>(null);
  const [catchingUp, details] = [useCatchUpStep(), useDetailsStep()];
  const { due } = scoring.outlook.due;
  const close = () => setTopic(null);
  const act = (act: Act) => {
    close();
    scoring.act(act);
  };
  const offer = (name: keyof typeof TOPICS) => (
    <Button once onClick={() => setTopic(name)}>
      {TOPICS[name].title}
    </Button>
  );
  const chosen = topic && topic !== "menu" ? TOPICS[topic] : null;
  return (
    <>
      <Button onClick={() => setTopic("menu")}>More</Button>
      {topic && (
        <Dialog title={chosen?.title ?? "What has happened?"} onClose={close}>
          {chosen ? (
            <chosen.View scoring={scoring} act={act} />
          ) : (
            <>
              {(due === "turn" || due === "show") && (
                <Button kind="primary" once onClick={catchingUp.open}>
                  Catch up with the table
                </Button>
              )}
              {due !== "over" && offer("leave")}
              {offer("penalty")}
              {due !== "over" && offer("end")}
              <Button once onClick={details.open}>
                Correct the names, rules or date
              </Button>
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

// The second half of a dispute: a move is built by tapping, and judged as it grows.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Building, MoveFelt, MoveTray, meldPile, type Target } from "../move/builder";
import { HintsOnRequest } from "../move/hints";
import { isBegun, useRuling } from "../move/judging";
import { type Move, moveOf, newMeld, noMove, pickUpOf } from "../move/move";
import { RulingKey, RulingView } from "../move/ruling";
import { draftOf } from "../move/way";
import type { Draft, House } from "../referee/types";
import { rulesName } from "../rules/chosen";
import { reveal } from "../shared";
import { Button, Screen, Waiting } from "../shell/parts";
import { Otherwise } from "./otherwise";
import { PLAYER, type Position, recordOf, startOf } from "./position";

interface Props {
  position: Position;
  move: Move;
  house: House;
  share: ComponentChildren;
  onMove(move: Move | null): void;
}

export function TryMove({ position, move, house, share, onMove }: Props) {
  const start = startOf(position);
  const [target, setTarget] = useState<Target>(meldPile(newMeld(start, move)));
  const change = (next: Move, aimed: Target) => {
    onMove(next);
    setTarget(aimed);
  };
  const setOut = (draft: Draft) => change(moveOf(draft), meldPile(newMeld(start, moveOf(draft))));
  const building: Building = { start, move, target, change, kind: "dispute", house };
  const question = { document: recordOf(position, house, move) };
  const { answer: ruling, failure } = useRuling(question, start, move);
  const hasBegun = isBegun(start, move);

  const panel = useRef<HTMLElement>(null);
  const showRuling = () => panel.current && reveal(panel.current, { above: 8, below: 8 });
  useEffect(() => {
    if (ruling && !ruling.asked.partial) showRuling();
  }, [ruling?.report]);

  const isDecided = ruling && ruling.verdict.tone !== "doubt";
  const hasPickedUp = move.take > 0 || move.drawn.length > 0;
  const tray = (
    <MoveTray building={building}>
      <RulingKey ruling={ruling} disabled={!hasBegun} onTap={showRuling} />
    </MoveTray>
  );
  return (
    <Screen tray={tray}>
      <div class="segments">
        <Button onClick={() => onMove(null)}>‹ Change the cards</Button>
        <Button disabled={!hasBegun} onClick={() => setOut(noMove(start))}>
          Reset
        </Button>
        {share}
      </div>
      <MoveFelt building={building} />
      <section ref={panel} class="panel stack finding" aria-label="The ruling">
        {!hasBegun && (
          <p>Tap out {PLAYER}’s move: what is taken, what is melded, and the discard. It is judged as you go.</p>
        )}
        {hasBegun && !ruling && <Waiting failure={failure} />}
        {ruling && <RulingView ruling={ruling} rules={rulesName(house)} onDraft={setOut} />}
        {isDecided && <Otherwise ruling={ruling} />}
        {hasPickedUp && ruling?.report.verdict === "legal" && (
          <HintsOnRequest
            question={question}
            begun={pickUpOf(start, move)}
            onChoose={async (turn) => setOut(await draftOf(question, turn))}
          />
        )}
      </section>
    </Screen>
  );
}

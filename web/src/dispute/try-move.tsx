// The second half of a dispute: a move is built by tapping, and judged as it grows.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Building, MoveFelt, MoveTray, meldPile, type Target } from "../move/builder";
import { laysAnything, looseCards, type Move, moveOf, newMeld, turnOf } from "../move/move";
import { Mark, verdictOf } from "../move/verdict";
import type { House } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { reveal } from "../shared";
import { Button, Screen, Waiting } from "../shell/parts";
import { PLAYER, type Position, recordOf, startOf } from "./position";
import { RulingView } from "./ruling";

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
  const building: Building = { start, move, target, change, kind: "dispute", house };

  const lays = laysAnything(start, move);
  const isBegun = lays || [move.drawn, move.bury, move.discard].some((pile) => pile.length > 0) || move.take > 0;
  const mayHoldMore = move.draws && move.take === 0 && move.drawn.length === 0;
  const isFinished = move.discard.length > 0 || (looseCards(start, move).length === 0 && !mayHoldMore);
  const partial = !isFinished;
  const request = { document: recordOf(position), move: turnOf(start, move), partial };
  const { answer, failure } = useAnswer("judge", isBegun ? request : null);

  const panel = useRef<HTMLElement>(null);
  const showRuling = () => panel.current && reveal(panel.current, { above: 8, below: 8 });
  useEffect(() => {
    if (answer && isFinished) showRuling();
  }, [answer]);

  const verdict = answer && verdictOf(answer.ruling, partial);
  const tray = (
    <MoveTray building={building}>
      <button type="button" class={`button ruling-key ${verdict?.tone ?? ""}`} disabled={!isBegun} onClick={showRuling}>
        {verdict && <Mark tone={verdict.tone} />}
        <span role="status">{verdict?.words ?? "Ruling"}</span>
      </button>
    </MoveTray>
  );
  return (
    <Screen tray={tray}>
      <div class="bar">
        <Button onClick={() => onMove(null)}>‹ Change the cards</Button>
        {share}
      </div>
      <MoveFelt building={building} />
      <section ref={panel} class="panel stack finding" aria-label="The ruling">
        {!isBegun && (
          <p>Tap out {PLAYER}’s move: what is taken, what is melded, and the discard. It is judged as you go.</p>
        )}
        {isBegun && !answer && <Waiting failure={failure} />}
        {answer && verdict && <RulingView {...answer} verdict={verdict} onDraft={(draft) => onMove(moveOf(draft))} />}
      </section>
    </Screen>
  );
}

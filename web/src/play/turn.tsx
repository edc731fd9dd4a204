// The person's turn: first a draw or a take at the table, and then the melds and the discard in the builder.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Table } from "../cards/drawn";
import { LineTop } from "../games/told";
import { type Building, DISCARD, Hand, MoveFelt, MoveTray, meldPile, type Target, take } from "../move/builder";
import { Hints } from "../move/hints";
import { isBegun, useRuling } from "../move/judging";
import { isWhole, type Move, moveOf, newMeld, noMove, pickUpOf, startAt, turnOf } from "../move/move";
import { RulingKey, RulingView } from "../move/ruling";
import { draftOf } from "../move/way";
import type { Card, Draft, Played, Told } from "../referee/types";
import { rulesName } from "../rules/chosen";
import { reveal, type TableData } from "../shared";
import { Button, Dialog, Screen } from "../shell/parts";
import { useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { CoachSays, useLayingAdvice, usePickUpAdvice } from "./coach";
import { isCoaching } from "./lesson";

interface Props {
  id: string;
  played: Played;
  table: TableData;
  /** The steps since the person's own last. */
  since: Told[];
  above: ComponentChildren;
  below: ComponentChildren;
  told: ComponentChildren;
  onTurn(turn: string): Promise<boolean>;
}

export function YourTurn({ id, played: { sheet, seat, drawn }, table, since, above, below, told, onTurn }: Props) {
  const { house, players, record, games } = sheet;
  const start = startAt(table, seat);
  const question = { document: record, as: players[seat] };
  const [{ move, target }, setBegun] = useDraftOn(`turn ${id}`, record, { move: noMove(start), target: DISCARD });
  const builder = useStep("build", isBegun(start, move) || !move.draws);
  const [isHinting, setHinting] = useState(false);
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => builder.close, [record]);

  const coaches = useShared(isCoaching);
  const hasDrawn = move.drawn.length > 0;
  const { answer: ruling } = useRuling(question, start, move);
  const isFirst = !games[games.length - 1].steps.some(({ player }) => player === seat);
  const pickUpAdvice = usePickUpAdvice({ question, start, house, since, isFirst }, coaches && !hasDrawn);
  const layingAdvice = useLayingAdvice({ question, start, move, ruling }, coaches && builder.isOpen);

  function change(next: Move, aimed: Target) {
    setBegun({ move: next, target: aimed });
    builder.open();
  }

  function draw(bury: Card[] = []) {
    change({ ...noMove(start), bury, drawn: drawn ? [drawn] : [] }, DISCARD);
  }

  /** A hint may have a draw whose card is not seen yet. Once a card is drawn, nothing takes the draw back. */
  function setOut(draft: Draft) {
    setHinting(false);
    const isDraw = draft.draws && draft.take === 0;
    if (isDraw && !hasDrawn) return draw(draft.bury);
    if (isDraw || !hasDrawn) change({ ...moveOf(draft), drawn: move.drawn, bury: move.bury }, DISCARD);
  }

  // Were it kept, a turn that is taken back would come back with its draw made.
  const endTurn = async () => (await onTurn(JSON.stringify(turnOf(start, move)))) && setBegun(null);

  const building: Building = { start, move, target, change, kind: "play", house };
  // A take that was left by Back is taken up as it was.
  const takeTo = (depth: number) =>
    move.take === depth ? builder.open() : take({ ...building, move: noMove(start) }, depth);
  const hintButton = <Button onClick={() => setHinting(true)}>Hint</Button>;
  const hints = isHinting && (
    <Dialog title="A hint" onClose={() => setHinting(false)}>
      <Hints
        question={question}
        begun={hasDrawn || (builder.isOpen && move.draws) ? pickUpOf(start, move) : undefined}
        onChoose={async (turn) => setOut(await draftOf(question, turn))}
      />
    </Dialog>
  );

  if (builder.isOpen) {
    const tray = (
      <>
        {coaches && <CoachSays text={layingAdvice} />}
        <MoveTray building={building}>
          {isWhole(start, move) && ruling?.verdict.tone !== "bad" ? (
            <Button kind="primary" once onClick={endTurn}>
              End turn
            </Button>
          ) : (
            ruling?.verdict.tone === "bad" && (
              <RulingKey ruling={ruling} disabled={false} onTap={() => panel.current && reveal(panel.current)} />
            )
          )}
          {hintButton}
        </MoveTray>
      </>
    );
    return (
      <Screen key="building" tray={tray}>
        <div class="bar game-heading">
          <Button onClick={builder.close}>‹ The table</Button>
          <p class="muted">{table.stock} in the stock</p>
          <Button onClick={() => (hasDrawn ? draw(move.bury) : setBegun(null))}>Begin again</Button>
        </div>
        <MoveFelt building={building} />
        {ruling?.verdict.tone === "bad" && (
          <section ref={panel} class="panel stack finding" aria-label="The ruling">
            <RulingView ruling={ruling} rules={rulesName(house)} onDraft={setOut} />
          </section>
        )}
        {hints}
      </Screen>
    );
  }

  const mayTake = house.takes && !hasDrawn && start.line.length > 0;
  const mayDraw = !hasDrawn && !house.buries;
  const prompt = hasDrawn
    ? "You have drawn, and are yet to discard"
    : house.buries
      ? "Your turn: tap a card to bury, and draw"
      : `Your turn: draw${mayTake ? ", or tap the deepest card to take" : ""}`;
  const tray = (
    <>
      {told}
      {coaches && !hasDrawn ? <CoachSays text={pickUpAdvice} /> : <p class="prompt">{prompt}</p>}
      <LineTop line={start.line} stock={table.stock} />
      {house.buries && !hasDrawn && (
        <Hand building={{ ...building, move: noMove(start) }} onCard={(card) => draw([card])} />
      )}
      <div class="segments">
        {mayDraw && (
          <Button kind="primary" once onClick={() => draw()}>
            Draw
          </Button>
        )}
        {hasDrawn && (
          <Button kind="primary" onClick={builder.open}>
            Go on with your turn
          </Button>
        )}
        {!hasDrawn && !coaches && house.may_skip_draw && start.melds.length > 0 && (
          <Button onClick={() => change({ ...noMove(start), draws: false }, meldPile(newMeld(start, noMove(start))))}>
            No draw
          </Button>
        )}
        {hintButton}
      </div>
    </>
  );
  return (
    <Screen key="table" tray={tray}>
      {above}
      <Table
        key={String(hasDrawn)}
        table={table}
        names={players}
        mover={seat}
        keepInView
        tappable={({ place }) => (place === "line" ? mayTake : place === "stock" && mayDraw)}
        onTap={({ depth }) => (depth ? takeTo(depth) : draw())}
      />
      {below}
      {hints}
    </Screen>
  );
}

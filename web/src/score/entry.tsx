// Entering one turn or showdown entry. The usual turn is just its discard; any other opens the builder.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Prose, Table } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { UNSEEN } from "../cards/pack";
import { LineTop } from "../games/told";
import { type Building, DISCARD, MoveFelt, MoveTray, meldPile, type Target, take } from "../move/builder";
import { laysAnything, type Move, newMeld, noMove, showOf, startAt, turnOf } from "../move/move";
import type { Card, Sheet } from "../referee/types";
import type { TableData } from "../shared";
import { Button, Screen } from "../shell/parts";
import { remembered, useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { Shorthand } from "./shorthand";

const typing = remembered("localStorage", "typing", false);

interface Props {
  sheet: Sheet;
  /** The name under which what is tapped so far is remembered. */
  draft: string;
  /** As it lies before the step. */
  table: TableData;
  seat: number;
  /** The turn's number, or null in the showdown. */
  turn: number | null;
  /** The step as it was recorded, if this is its correction. */
  recorded?: Move;
  /** What stands round the table, and in the tray. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  told?: ComponentChildren;
  buttons: ComponentChildren;
  /** Both say whether the step was accepted. A tapped one comes as JSON. */
  onTapped(step: string): Promise<boolean>;
  onTyped(line: string): Promise<boolean>;
  /** Gives up a correction. */
  onCancel?(): void;
}

export function Entry(props: Props) {
  const { sheet, draft, table, seat, turn, recorded, above, below, told, buttons, onTapped, onTyped, onCancel } = props;
  const { house, players } = sheet;
  const start = startAt(table, seat);
  const first = { move: recorded ?? noMove(start), target: turn === null ? meldPile(start.melds.length) : DISCARD };
  // What is begun at one table means nothing at another.
  const [{ move, target }, setBegun] = useDraftOn(draft, JSON.stringify([seat, turn, table, recorded]), first);
  const builder = useStep(`build ${draft}`);
  const isTyping = useShared(typing);
  const isSending = useRef(false);
  const isPlain = move.take === 0 && move.draws && !laysAnything(start, move) && move.left.length === 0;
  const isBuilding = builder.isOpen || (recorded !== undefined && !(isPlain && turn !== null));

  // Once a step is in, or the table has changed, the next begins at the keypad.
  useLayoutEffect(() => builder.close, [JSON.stringify([seat, turn, table])]);

  function send(whole: Move) {
    const step = turn === null ? { player: players[seat], ...showOf(start, whole) } : turnOf(start, whole);
    return onTapped(JSON.stringify(step));
  }

  /** What was built stays until it is accepted, and is not sent twice meanwhile. */
  async function play(whole: Move) {
    if (isSending.current) return;
    isSending.current = true;
    if (await send(whole)) setBegun(null);
    isSending.current = false;
  }

  /** At the keypad, the next turn may be tapped before this one is in. */
  function discard(cards: Card[]) {
    setBegun(null);
    send({ ...move, discard: cards });
  }

  function change(next: Move, aimed: Target) {
    setBegun({ move: next, target: aimed });
    if (!recorded || !isBuilding) builder.open();
  }

  function cancel() {
    setBegun(null);
    (onCancel ?? builder.close)();
  }

  const kind = turn === null ? "show" : "turn";
  const building: Building = { start, move, target, change, finish: play, kind, house };
  const meld = (index: number) => change(move, meldPile(index));
  const who = <bdi class="who">{players[seat]}</bdi>;

  if (isBuilding) {
    const finish =
      turn === null || move.discard.length > 0 ? (
        <Button kind="primary" once onClick={() => play(move)}>
          Done
        </Button>
      ) : (
        house.may_skip_draw && (
          <Button once disabled={!laysAnything(start, move)} onClick={() => play(move)}>
            No discard
          </Button>
        )
      );
    return (
      <Screen key="building" tray={<MoveTray building={building}>{finish}</MoveTray>}>
        <div class="bar">
          <h2>
            {recorded && "Correcting "}
            {who}’s {turn === null ? "showdown" : `turn ${turn}`}
          </h2>
          <Button onClick={cancel}>Cancel</Button>
        </div>
        <MoveFelt building={building} />
      </Screen>
    );
  }

  const mustBury = house.buries && turn !== null && move.bury.length === 0;
  const bury = (cards: Card[]) => setBegun({ move: { ...move, bury: cards }, target });
  const mayTake = turn !== null && house.takes && start.line.length > 0;
  const usual = mustBury ? "buries…" : "draws and discards…";
  const keys =
    turn === null ? (
      <div class="segments">
        <Button once onClick={() => play(move)}>
          Nothing
        </Button>
        <Button kind="primary" onClick={() => meld(newMeld(start, move))}>
          Melds or hand
        </Button>
      </div>
    ) : (
      <Keypad onCards={mustBury ? bury : discard} />
    );
  const tray = (
    <>
      {told}
      {turn !== null && <LineTop line={start.line} stock={table.stock} />}
      <div class="segments">
        {mayTake && isPlain && <Button onClick={() => take(building, 1)}>Take</Button>}
        {turn !== null && isPlain && <Button onClick={() => meld(newMeld(start, move))}>Meld</Button>}
        <Button pressed={isTyping} onClick={() => typing.set(!isTyping)}>
          Type
        </Button>
        {buttons}
      </div>
      <div class="bar">
        <p class="prompt" aria-live="polite">
          {turn === null ? "Showdown:" : `Turn ${turn}:`} {who}{" "}
          {!isPlain ? "has begun…" : turn === null ? "shows…" : isTyping ? "plays…" : usual}
        </p>
        {mustBury && !isTyping && isPlain && <Button onClick={() => bury([UNSEEN])}>Not seen</Button>}
        {move.bury.length > 0 && (
          <Button label="Change the buried card" onClick={() => bury([])}>
            <Prose text={`Buried ${move.bury[0] === UNSEEN ? "unseen" : move.bury[0]} ✕`} />
          </Button>
        )}
      </div>
      {!isPlain ? (
        <div class="segments">
          <Button onClick={() => setBegun(null)}>Begin it again</Button>
          <Button kind="primary" onClick={builder.open}>
            Go on with it
          </Button>
        </div>
      ) : isTyping ? (
        <Shorthand draft={`${draft} line`} isShowdown={turn === null} onLine={onTyped} />
      ) : (
        keys
      )}
    </>
  );
  return (
    <Screen key="table" tray={tray}>
      {above}
      <Table
        table={table}
        names={players}
        mover={seat}
        keepInView
        tappable={(spot) => (spot.place === "line" ? mayTake : spot.place === "meld" && spot.seat === seat)}
        onTap={({ depth, index = 0 }) => (depth ? take(building, depth) : meld(index))}
      />
      {below}
    </Screen>
  );
}

// Entering one turn or showdown entry. The usual turn is just its discard; any other opens the builder.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Table } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { type Building, DISCARD, MoveFelt, MoveTray, meldPile, type Target, take } from "../move/builder";
import { laysAnything, type Move, newMeld, noMove, showOf, startAt, turnOf } from "../move/move";
import type { Card, Sheet } from "../referee/answers";
import type { TableData } from "../shared";
import { Button, Screen } from "../shell/parts";
import { recall, remember } from "../shell/remember";
import { Shorthand } from "./shorthand";

interface Props {
  sheet: Sheet;
  /** As it lies before the step. */
  table: TableData;
  seat: number;
  /** The turn's number, or null in the showdown. */
  turn: number | null;
  /** What stands round the table, and in the tray. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  told?: ComponentChildren;
  button: ComponentChildren;
  /** Both say whether the step was accepted. A tapped one comes as JSON. */
  onTapped(step: string): Promise<boolean>;
  onTyped(line: string): Promise<boolean>;
}

interface Begun {
  /** What is begun at one table means nothing at another. */
  table: TableData;
  move: Move;
  /** Null while the builder is closed. */
  target: Target | null;
}

export function Entry({ sheet, table, seat, turn, above, below, told, button, onTapped, onTyped }: Props) {
  const { house, players } = sheet;
  const start = startAt(table, seat);
  const [begun, setBegun] = useState<Begun | null>(null);
  const [isTyping, setTyping] = useState(() => recall("localStorage", "typing", false));
  const { move, target } = begun?.table === table ? begun : { move: noMove(start), target: null };
  const playTurn = (whole: Move) => onTapped(JSON.stringify(turnOf(start, whole)));
  const playShow = () => onTapped(JSON.stringify({ player: players[seat], ...showOf(start, move) }));

  function change(next: Move, aimed: Target) {
    if (next.discard.length > 0) playTurn(next);
    else setBegun({ table, move: next, target: aimed });
  }

  const kind = turn === null ? "show" : "turn";
  const building: Building = { start, move, target: target ?? DISCARD, change, kind, house };
  const meld = (index: number) => change(move, meldPile(index));
  const who = <bdi class="who">{players[seat]}</bdi>;

  if (target) {
    const finish =
      turn === null ? (
        <Button kind="primary" onClick={playShow}>
          Done
        </Button>
      ) : (
        house.may_skip_draw && (
          <Button disabled={!laysAnything(start, move)} onClick={() => playTurn(move)}>
            No discard
          </Button>
        )
      );
    return (
      <Screen key="building" tray={<MoveTray building={building}>{finish}</MoveTray>}>
        <div class="bar">
          <h2>
            {who}’s {turn === null ? "showdown" : `turn ${turn}`}
          </h2>
          <Button onClick={() => setBegun(null)}>Cancel</Button>
        </div>
        <MoveFelt building={building} />
      </Screen>
    );
  }

  const mustBury = house.buries && move.bury.length === 0;
  function tapCard(cards: Card[]) {
    if (mustBury) return setBegun({ table, move: { ...move, bury: cards }, target: null });
    setBegun(null);
    playTurn({ ...move, discard: cards });
  }

  function toggleTyping() {
    remember("localStorage", "typing", !isTyping);
    setTyping(!isTyping);
  }

  const mayTake = turn !== null && house.takes && start.line.length > 0;
  const usual = mustBury ? "buries…" : "draws and discards…";
  const tray = (
    <>
      {told}
      <div class="segments">
        {mayTake && <Button onClick={() => take(building, 1)}>Take</Button>}
        {turn !== null && <Button onClick={() => meld(newMeld(start, move))}>Meld</Button>}
        <Button pressed={isTyping} onClick={toggleTyping}>
          Type
        </Button>
        {button}
      </div>
      <p class="prompt" aria-live="polite">
        {turn === null ? "Showdown:" : `Turn ${turn}:`} {who} {turn === null ? "shows…" : isTyping ? "plays…" : usual}
      </p>
      {isTyping ? (
        <Shorthand isShowdown={turn === null} onLine={onTyped} />
      ) : turn !== null ? (
        <Keypad onCards={tapCard} />
      ) : (
        <div class="segments">
          <Button onClick={playShow}>Nothing</Button>
          <Button kind="primary" onClick={() => meld(newMeld(start, move))}>
            Melds or hand
          </Button>
        </div>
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

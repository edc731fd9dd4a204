// Building a move: places on the felt for its cards, and in the tray the cards to put there.

import type { ComponentChildren } from "preact";
import { CardView } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { cardsOf, isSame, type Pile, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import type { Card, House } from "../referee/answers";
import { counted } from "../shared";
import { Button } from "../shell/parts";
import { looseCards, type Move, newMeld, type Start, withTake } from "./move";

export type Target = Pile<Move>;

export interface Building {
  start: Start;
  move: Move;
  /** Where the next card goes. */
  target: Target;
  change(move: Move, target: Target): void;
  /** A showdown entry has no draw or discard. A dispute may ask about what the rules do not have. */
  kind: "turn" | "show" | "dispute";
  house: House;
}

export const DISCARD: Target = { field: "discard" };

export function meldPile(index: number): Target {
  return { field: "melds", index };
}

function holdsOne({ field }: Target): boolean {
  return field === "discard" || field === "bury" || field === "drawn";
}

export function take({ start, move, change }: Building, count: number) {
  const taken = withTake(start, move, count);
  change(taken, meldPile(newMeld(start, taken) - (count > 0 ? 1 : 0)));
}

function put({ start, move, target, change }: Building, cards: Card[]) {
  const next = withCards(move, target, holdsOne(target) ? cards : [...cardsOf(move, target), ...cards]);
  change(next, target.field === "drawn" || target.field === "bury" ? meldPile(newMeld(start, next)) : target);
}

function Source({ building }: { building: Building }) {
  const { start, move, target, change, kind, house } = building;
  const draw = (draws: boolean) => {
    const untaken = withTake(start, move, 0);
    change({ ...untaken, draws }, meldPile(newMeld(start, untaken)));
  };
  const isDrawing = move.draws && move.take === 0;
  return (
    <fieldset class="place source" aria-label="Draw or take">
      <p>
        <b>The line</b> <span class="caption">tap the deepest card taken</span>
      </p>
      <div class="row">
        {start.line.map((card, index) => {
          const depth = start.line.length - index;
          const onTap = () => take(building, depth === move.take ? 0 : depth);
          return <CardView key={index} card={card} selected={depth <= move.take} onTap={onTap} does="Take down to" />;
        })}
        {start.line.length === 0 && <span class="caption">It is empty.</span>}
      </div>
      <div class="segments">
        <Button pressed={isDrawing} onClick={() => (isDrawing ? change(move, target) : draw(true))}>
          Draws from the stock
        </Button>
        {(house.may_skip_draw || kind === "dispute") && (
          <Button pressed={!move.draws} onClick={() => draw(false)}>
            No draw
          </Button>
        )}
      </div>
    </fieldset>
  );
}

export function MoveFelt({ building }: { building: Building }) {
  const { start, move, target, change, kind, house } = building;
  const aim = (pile: Target) => change(move, pile);
  const place = placeFor(move, (next) => change(next, target), target, aim);
  const isDrawing = kind !== "show" && move.draws && move.take === 0;
  const unused = newMeld(start, move);
  return (
    <Felt label="The move">
      {kind !== "show" && <Source building={building} />}
      {isDrawing && (house.buries || move.bury.length > 0) && (
        <Place title="Buried" small {...place({ field: "bury" })} />
      )}
      {isDrawing && !start.hidden && <Place title="Drawn" hint="if shown" small {...place({ field: "drawn" })} />}
      {Array.from({ length: unused + 1 }, (_, index) => (
        <Place
          key={index}
          title={index === unused ? "New meld" : `Meld ${index + 1}`}
          hint={index >= start.melds.length && index < unused ? "new" : undefined}
          {...place(meldPile(index))}
        />
      ))}
      {start.theirs.map((meld, index) => (
        <Place key={index} title="Another’s meld" fixed={meld} {...place({ field: "theirs", index })} />
      ))}
      {kind === "show" ? (
        start.hidden && <Place title="Left in hand" {...place({ field: "left" })} />
      ) : (
        <Place title="Discard" small {...place(DISCARD)} />
      )}
    </Felt>
  );
}

function prompt({ start, move, target }: Building): string {
  switch (target.field) {
    case "melds":
      return target.index < start.melds.length ? `add to meld ${target.index + 1}` : "meld";
    case "theirs":
      return "add to it";
    case "drawn":
      return "show as drawn";
    case "left":
      return `show as left in hand (${counted(move.left.length, "card")} so far)`;
    default:
      return target.field;
  }
}

/** `children` are further buttons. */
export function MoveTray({ building, children }: { building: Building; children?: ComponentChildren }) {
  const { start, move, target, change, kind } = building;
  const loose = target.field === "drawn" ? [] : looseCards(start, move);
  const aim = (pile: Target, label: string) => (
    <Button pressed={isSame(target, pile)} onClick={() => change(move, pile)}>
      {label}
    </Button>
  );
  return (
    <>
      <div class="segments">
        {aim(meldPile(newMeld(start, move)), "New meld")}
        {kind === "show" ? start.hidden && aim({ field: "left" }, "Left in hand") : aim(DISCARD, "Discard")}
        {children}
      </div>
      <p class="prompt">
        Tap the {holdsOne(target) ? "card" : "cards"} to {prompt(building)}
        {target.field === "melds" && kind !== "show" && ", then Discard"}
      </p>
      {loose.length > 0 && (
        <fieldset class={start.hidden ? "row loose few" : "row loose"} aria-label="In hand">
          {loose.map((card, index) => (
            <CardView key={index} card={card} onTap={() => put(building, [card])} does="Play" />
          ))}
        </fieldset>
      )}
      {(start.hidden || target.field === "drawn") && (
        <Keypad
          key={`${target.field} ${target.index}`}
          many={!holdsOne(target)}
          onCards={(cards) => put(building, cards)}
        />
      )}
    </>
  );
}

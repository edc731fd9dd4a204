// Building a move: places on the felt for its cards, and in the tray the cards to put there.

import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import { CardView, Wilds } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { UNSEEN } from "../cards/pack";
import { cardsOf, isSame, type Pile, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import type { Card, House } from "../referee/types";
import { counted } from "../shared";
import { Button } from "../shell/parts";
import { handOf, isDrawing, lessOffered, type Move, newMeld, type Start, withTake } from "./move";

export type Target = Pile<Move>;

export interface Building {
  start: Start;
  move: Move;
  /** Where the next card goes. */
  target: Target;
  change(move: Move, target: Target): void;
  /** Called in place of `change` when a discard is tapped. */
  finish?(move: Move): void;
  /**
   * A showdown entry has no draw or discard. A dispute may ask about what the rules do not have. Against the computer,
   * the referee hands over the card that is drawn, and then there is no going back on it.
   */
  kind: "turn" | "show" | "dispute" | "play";
  house: House;
}

export const DISCARD: Target = { field: "discard" };
export const BURY: Target = { field: "bury" };
const DRAWN: Target = { field: "drawn" };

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

function aim({ start, move, change }: Building, target: Target) {
  change(target.field === "discard" ? lessOffered(start, move) : move, target);
}

function put({ start, move, target, change, finish }: Building, cards: Card[]) {
  const next = withCards(move, target, holdsOne(target) ? cards : [...cardsOf(move, target), ...cards]);
  if (finish && target.field === "discard") return finish(next);
  change(next, target.field === "drawn" || target.field === "bury" ? meldPile(newMeld(start, next)) : target);
}

function Source({ building }: { building: Building }) {
  const { start, move, target, change, kind, house } = building;
  const draw = (draws: boolean) => {
    const untaken = withTake(start, move, 0);
    change({ ...untaken, draws }, meldPile(newMeld(start, untaken)));
  };
  const hasDrawn = kind === "play" && move.drawn.length > 0;
  return (
    <fieldset class="place source" aria-label="Draw or take">
      <p>
        <b>The line</b> <span class="caption">{hasDrawn ? "top card last" : "tap the deepest card taken"}</span>
      </p>
      <div class="row">
        {start.line.map((card, index) => {
          const depth = start.line.length - index;
          const onTap = () => take(building, depth === move.take && kind !== "play" ? 0 : depth);
          if (hasDrawn) return <CardView key={index} card={card} />;
          return <CardView key={index} card={card} selected={depth <= move.take} onTap={onTap} does="Take down to" />;
        })}
        {start.line.length === 0 && <span class="caption">It is empty.</span>}
      </div>
      {kind !== "play" && (
        <div class="segments">
          <Button pressed={isDrawing(move)} onClick={() => (isDrawing(move) ? change(move, target) : draw(true))}>
            Draws from the stock
          </Button>
          {(house.may_skip_draw || kind === "dispute") && (
            <Button pressed={!move.draws} onClick={() => draw(false)}>
              No draw
            </Button>
          )}
        </div>
      )}
    </fieldset>
  );
}

/** Whether the card drawn is for the user to name. From a hand with hidden cards, any card can be played as it is. */
function asksForDrawn({ start, move, kind }: Building): boolean {
  return (kind === "turn" || kind === "dispute") && isDrawing(move) && (!start.hidden || move.drawn.length > 0);
}

export function MoveFelt({ building }: { building: Building }) {
  const { start, move, target, change, kind, house } = building;
  const wilds = useContext(Wilds);
  const place = placeFor(
    move,
    (next) => change(next, target),
    target,
    (pile) => aim(building, pile),
  );
  const showsBurial = kind !== "show" && kind !== "play" && isDrawing(move) && (house.buries || move.bury.length > 0);
  const unused = newMeld(start, move);
  const hintAt = (index: number) => {
    if (index >= start.melds.length) return index < unused ? "new" : undefined;
    return move.melds[index]?.some((card) => wilds.includes(card)) ? "★ can be lifted" : undefined;
  };
  return (
    <Felt label="The move">
      {kind !== "show" && <Source building={building} />}
      {showsBurial && <Place title="Buried" small {...place(BURY)} />}
      {asksForDrawn(building) && <Place title="Drawn" hint="if shown" small {...place(DRAWN)} />}
      {Array.from({ length: unused + 1 }, (_, index) => (
        <Place
          key={index}
          title={index === unused ? "New meld" : `Meld ${index + 1}`}
          hint={hintAt(index)}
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

function prompt({ start, move, target, kind }: Building): string {
  switch (target.field) {
    case "melds":
      if (target.index < start.melds.length) return `Add to meld ${target.index + 1}, or tap a card in it to lift it`;
      return kind === "show" ? "Tap the cards to meld" : "Tap the cards to meld, then Discard";
    case "theirs":
      return "Tap the cards to add to it";
    case "drawn":
      return "Tap the card that was drawn";
    case "left":
      return `Tap the cards left in hand (${counted(move.left.length, "card")} so far)`;
    default:
      return `Tap the card to ${target.field}`;
  }
}

/** The cards in hand. One that is played leaves a gap, so that no other slides under the thumb. */
export function Hand({ building, onCard }: { building: Building; onCard(card: Card): void }) {
  const { start, move } = building;
  const cards = handOf(start, move);
  const offersDrawn = asksForDrawn(building) && move.drawn.length === 0;
  if (cards.length === 0 && !offersDrawn) return null;
  return (
    <fieldset class={start.hidden ? "row loose few" : "row loose"} aria-label="In hand">
      {cards.map((card, index) =>
        card ? (
          <CardView key={index} card={card} moved={index >= start.hand.length} onTap={() => onCard(card)} does="Play" />
        ) : (
          <span key={index} class="card vacant" />
        ),
      )}
      {offersDrawn && (
        <button type="button" class="card back another" onClick={() => aim(building, DRAWN)}>
          Card drawn
        </button>
      )}
    </fieldset>
  );
}

/** `children` are further buttons. */
export function MoveTray({ building, children }: { building: Building; children?: ComponentChildren }) {
  const { start, move, target, kind } = building;
  const key = (pile: Target, label: string) => (
    <Button pressed={isSame(target, pile)} onClick={() => aim(building, pile)}>
      {label}
    </Button>
  );
  return (
    <>
      <div class="segments">
        {key(meldPile(newMeld(start, move)), "New meld")}
        {kind === "show" ? start.hidden && key({ field: "left" }, "Left in hand") : key(DISCARD, "Discard")}
        {children}
      </div>
      <div class="bar">
        <p class="prompt">{prompt(building)}</p>
        {target.field === "bury" && kind === "turn" && (
          <Button onClick={() => put(building, [UNSEEN])}>Not seen</Button>
        )}
      </div>
      {target.field !== "drawn" && <Hand building={building} onCard={(card) => put(building, [card])} />}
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

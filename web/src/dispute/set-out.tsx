// The first half of a dispute: the cards are set out, and the referee says what the player may do.

import type { ComponentChildren } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Prose, Wilds } from "../cards/drawn";
import { Keypad } from "../cards/keypad";
import { cardsOf, type Pile, pilesOf, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import { type Move, moveOf } from "../move/move";
import { Remarks } from "../move/remarks";
import { type Asked, useAnswer } from "../referee/ask";
import type { Card, House, Report } from "../referee/types";
import { RulesButton } from "../rules/chooser";
import { areSame, myRules } from "../rules/chosen";
import { counted, reveal } from "../shared";
import { Button, Screen, Tick, Waiting } from "../shell/parts";
import { ChoicesView } from "./choices";
import { linkTo } from "./link";
import { emptyPosition, isBare, NAMES, type Other, othersIn, PLAYER, type Position } from "./position";

const HAND: Pile<Position> = { field: "hand" };
const LINE: Pile<Position> = { field: "line" };
const UNDER: Pile<Position> = { field: "under" };

const EXAMPLE = "#dispute?rules=chennai&players=2&hand=8D-10D-6S-6C-3C&line=6H-QH-JD-KS-9D&under=2S&v=1";

const PROMPTS: Partial<Record<keyof Position, string>> = {
  hand: "The hand: tap a rank, then its suit",
  line: "The line, oldest card first",
  under: "The card under the stock",
};

interface Props {
  position: Position;
  house: House;
  /** The position as a record, once enough of it is set out. */
  record: object | null;
  /** The move to begin with. */
  left: Move;
  share: ComponentChildren;
  onChange(position: Position): void;
  onMove(move: Move): void;
}

function Finding({ position, house, record, judged: { answer, failure }, onMove }: Props & { judged: Asked<Report> }) {
  if (position.hand.length === 0) {
    return (
      <p>
        Set out the cards, and the referee says what may be taken and whether the player can go out. Then it judges any
        move. New to the game? <a href="#play">Learn it by playing</a>.
      </p>
    );
  }
  if (house.shows_under && position.under.length === 0)
    return <p>Set out the under card: it decides which cards are wild.</p>;
  if (!record || !answer) return <Waiting failure={failure} />;
  if (answer.verdict === "legal") {
    return (
      <ChoicesView question={{ document: record }} line={position.line} onDraft={(draft) => onMove(moveOf(draft))} />
    );
  }
  return (
    <>
      <h2>These cards cannot lie like this</h2>
      <Remarks remarks={answer.errors} tone="bad" brief />
    </>
  );
}

export function SetOut(props: Props) {
  const { position, house, record, left, share, onChange, onMove } = props;
  const judged = useAnswer("check", record && { document: record, voice: "taps" });
  const wilds = useContext(Wilds);
  const [target, setTarget] = useState<Pile<Position> | null>(position.hand.length > 0 ? null : HAND);
  const finding = useRef<HTMLElement>(null);
  const place = placeFor(position, onChange, target, setTarget);
  const [shown, setShown] = useState(0);
  useEffect(() => {
    if (shown > 0 && finding.current) reveal(finding.current, { above: 8, below: 8 });
  }, [shown]);

  function put(pile: Pile<Position>, cards: Card[]) {
    onChange(withCards(position, pile, pile === UNDER ? cards : [...cardsOf(position, pile), ...cards]));
  }

  function finish() {
    setTarget(null);
    setShown(shown + 1);
  }

  function next(after: Pile<Position>): [string, Pile<Position>] | null {
    if (after === HAND && position.line.length === 0) return ["Next: the line", LINE];
    if (after !== UNDER && house.shows_under && position.under.length === 0) return ["Next: under card", UNDER];
    return null;
  }

  const following = target && next(target);
  const tray = target ? (
    <>
      <div class="bar">
        <p class="prompt">{PROMPTS[target.field] ?? "One meld: tap its cards"}</p>
        <Button kind="primary" once onClick={following ? () => setTarget(following[1]) : finish}>
          {following?.[0] ?? "Done"}
        </Button>
      </div>
      <Keypad key={`${target.field} ${target.index}`} many={target !== UNDER} onCards={(cards) => put(target, cards)} />
    </>
  ) : (
    <div class="segments">
      <Button kind="primary" disabled={judged.answer?.verdict !== "legal"} onClick={() => onMove(left)}>
        Judge a move
      </Button>
      {share}
    </div>
  );

  const melds = (field: "melds" | Other, name: string) =>
    pilesOf(position, field).map((pile) => (
      <Place
        key={`${field} ${pile.index}`}
        title={pile.index === position[field].length ? `Add ${name}’s meld` : `${name}’s meld`}
        {...place(pile)}
      />
    ));
  const mayBeUpcard = position.upcard || wilds.includes(position.line[0]);
  const mine = { ...myRules.value, players: position.rules.players };
  return (
    <Screen tray={tray}>
      <div class="bar">
        <RulesButton chosen={position.rules} house={house} onChange={(rules) => onChange({ ...position, rules })} />
        {/* A link, so that going back brings the cards back. */}
        <a class="button" href={isBare(position) ? EXAMPLE : linkTo({ position: emptyPosition(mine), move: null })}>
          {isBare(position) ? "Example" : "Clear"}
        </a>
      </div>
      <Felt label="The position">
        <Place
          title={`${PLAYER}’s hand`}
          hint={position.hand.length > 0 ? counted(position.hand.length, "card") : "whoever is to play"}
          wide
          {...place(HAND)}
        />
        <Place title="The line" hint="top card last" wide {...place(LINE)}>
          {mayBeUpcard && (
            <Tick on={position.upcard} onChange={(upcard) => onChange({ ...position, upcard })}>
              Its oldest card is the one the dealer turned up
            </Tick>
          )}
          {position.upcard && (house.may_restart || position.restart) && (
            <Tick on={position.restart} onChange={(restart) => onChange({ ...position, restart })}>
              It is the first turn, and nobody was dealt an opener
            </Tick>
          )}
        </Place>
        {house.shows_under && <Place title="Under" small {...place(UNDER)} />}
        {melds("melds", PLAYER)}
        {othersIn(position).map((other, index) => melds(other, NAMES[index + 1]))}
      </Felt>
      <p class="muted wilds">
        {wilds.length > 0 && <Prose text={`Wild, and marked ★: ${wilds.join(" ")}.`} />}{" "}
        {!areSame(position.rules, mine) && (
          <Button kind="quiet" onClick={() => onChange({ ...position, rules: mine })}>
            Judge it by my own rules
          </Button>
        )}
      </p>
      <section ref={finding} class="panel stack finding" aria-label="What the player may do">
        <Finding {...props} judged={judged} />
      </section>
    </Screen>
  );
}

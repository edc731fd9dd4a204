// The first half of a dispute: the cards are set out, and the referee says what the player may do.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Keypad } from "../cards/keypad";
import { cardsOf, type Pile, placeFor, withCards } from "../cards/piles";
import { Felt, Place } from "../cards/place";
import { type Move, moveOf, noMove } from "../move/move";
import { Remarks } from "../move/remarks";
import type { Card, House } from "../referee/answers";
import type { Answer, Asked } from "../referee/ask";
import { RulesButton } from "../rules/chooser";
import { counted, reveal } from "../shared";
import { Button, Screen, Waiting } from "../shell/parts";
import { ChoicesView } from "./choices";
import { linkTo } from "./link";
import { emptyPosition, PLAYER, type Position, startOf } from "./position";

const HAND: Pile<Position> = { field: "hand" };
const LINE: Pile<Position> = { field: "line" };
const UNDER: Pile<Position> = { field: "under" };

const EXAMPLE = "#dispute?rules=chennai&players=2&hand=8D-10D-6S-6C-3C&line=6H-QH-JD-KS-9D&under=2S&v=1";

const PROMPTS = {
  hand: "The hand: tap a rank, then its suit",
  line: "The line, oldest card first",
  under: "The card under the stock",
  melds: "One meld: tap its cards",
  theirs: "Another player’s meld",
};

interface Props {
  position: Position;
  house: House;
  /** The position as a record, once enough of it is set out, and what the referee makes of that. */
  record: object | null;
  judged: Asked<Answer<"position">>;
  share: ComponentChildren;
  onChange(position: Position): void;
  onMove(move: Move): void;
}

function Tick({ on, onChange, children }: { on: boolean; onChange(on: boolean): void; children: string }) {
  return (
    <label class="tick">
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} /> {children}
    </label>
  );
}

function Finding({ position, house, record, judged: { answer, failure }, onMove }: Props) {
  if (position.hand.length === 0) {
    return (
      <p>
        Set out the cards, and the referee says what may be taken and whether the player can go out. Then it judges any
        move.
      </p>
    );
  }
  if (house.shows_under && position.under.length === 0)
    return <p>Set out the under card: it decides which cards are wild.</p>;
  if (!record || !answer) return <Waiting failure={failure} />;
  if (answer.ruling.verdict === "legal")
    return <ChoicesView record={record} onDraft={(draft) => onMove(moveOf(draft))} />;
  return (
    <>
      <h2>These cards cannot lie like this</h2>
      <Remarks remarks={answer.ruling.errors} tone="bad" brief />
    </>
  );
}

export function SetOut(props: Props) {
  const { position, house, judged, share, onChange, onMove } = props;
  const [target, setTarget] = useState<Pile<Position> | null>(position.hand.length > 0 ? null : HAND);
  const finding = useRef<HTMLElement>(null);
  const place = placeFor(position, onChange, target, setTarget);
  const showsUnder = house.shows_under || position.under.length > 0;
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
        <p class="prompt">{PROMPTS[target.field]}</p>
        <Button kind="primary" onClick={following ? () => setTarget(following[1]) : finish}>
          {following?.[0] ?? "Done"}
        </Button>
      </div>
      <Keypad key={`${target.field} ${target.index}`} many={target !== UNDER} onCards={(cards) => put(target, cards)} />
    </>
  ) : (
    <div class="segments">
      <Button
        kind="primary"
        disabled={judged.answer?.ruling.verdict !== "legal"}
        onClick={() => onMove(noMove(startOf(position)))}
      >
        Judge a move
      </Button>
      {share}
    </div>
  );

  const melds = (field: "melds" | "theirs", title: string, adding: string) =>
    Array.from({ length: position[field].length + 1 }, (_, index) => (
      <Place key={index} title={index < position[field].length ? title : adding} {...place({ field, index })} />
    ));
  const isBare = [position.hand, position.line, position.under, position.melds, position.theirs].flat(2).length === 0;
  const mayBeUpcard = position.upcard || judged.latest?.table?.line[0]?.wild;
  return (
    <Screen tray={tray}>
      <div class="bar">
        <RulesButton chosen={position.rules} house={house} onChange={(rules) => onChange({ ...position, rules })} />
        {/* A link, so that going back brings the cards back. */}
        <a class="button" href={isBare ? EXAMPLE : linkTo({ position: emptyPosition(position.rules), move: null })}>
          {isBare ? "Example" : "Clear"}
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
        {showsUnder && <Place title="Under" small {...place(UNDER)} />}
        {melds("melds", `${PLAYER}’s meld`, "Add a meld")}
        {melds("theirs", "South’s meld", "Another’s meld")}
      </Felt>
      <section ref={finding} class="panel stack finding" aria-label="What the player may do">
        <Finding {...props} />
      </section>
    </Screen>
  );
}

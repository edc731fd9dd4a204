import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Card } from "../referee/types";
import { reveal } from "../shared";
import { CardView } from "./drawn";

interface Props {
  title: string;
  hint?: string;
  cards: Card[];
  /** Whether the next card that is tapped goes here. */
  active: boolean;
  onChoose(): void;
  onRemove(index: number): void;
  /** Cards that lie here already, and cannot be taken out. */
  fixed?: Card[];
  /** It holds one card; it has a row to itself. */
  small?: boolean;
  wide?: boolean;
  children?: ComponentChildren;
}

/** Somewhere on the felt that cards are put. Tapping it chooses it, and tapping one of its cards takes that out. */
export function Place({ title, hint, cards, active, onChoose, onRemove, fixed = [], small, wide, children }: Props) {
  const place = useRef<HTMLFieldSetElement>(null);
  const chooser = useRef<HTMLButtonElement>(null);
  const isNew = useRef(true);
  useEffect(() => {
    if (active && place.current && !isNew.current) reveal(place.current, { above: 8, below: 8 });
    isNew.current = false;
  }, [active, cards.length]);

  // The first tap on another place only chooses it, so that a thumb aimed at a row never loses a card.
  function tapCard(index: number) {
    if (!active) return onChoose();
    onRemove(index);
    if (index === cards.length - 1) chooser.current?.focus({ preventScroll: true });
  }

  return (
    <fieldset
      ref={place}
      class={`place${active ? " active" : ""}${small ? " small" : ""}${wide ? " wide" : ""}`}
      aria-label={title}
    >
      <button ref={chooser} type="button" class="choose" aria-pressed={active} onClick={onChoose}>
        <b>{title}</b> {hint && <span class="caption">{hint}</span>}
      </button>
      <div class="row">
        {fixed.map((card, index) => (
          <CardView key={`fixed ${index}`} card={card} />
        ))}
        {cards.map((card, index) => (
          <CardView key={index} card={card} onTap={() => tapCard(index)} does={active ? "Take out" : undefined} />
        ))}
        {(cards.length === 0 || (active && !small)) && (
          <span class="card vacant" aria-hidden="true">
            +
          </span>
        )}
      </div>
      {children}
    </fieldset>
  );
}

export function Felt({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <section class="felt" aria-label={label}>
      <div class="cloth">{children}</div>
    </section>
  );
}

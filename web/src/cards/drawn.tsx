// The shared drawing code, as components.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../referee/types";
import {
  asSentence,
  cardBack,
  cardFace,
  drawTable,
  keepInView,
  proseFor,
  suitShape,
  type TableData,
  type TableOptions,
} from "../shared";
import { UNSEEN } from "./pack";

/** A ref for an element whose one child is made by `draw`, and made again when `inputs` change. */
export function useDrawn<E extends Element>(draw: () => Node, inputs: unknown[]) {
  const holder = useRef<E>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(draw()), inputs);
  return holder;
}

/** The players' names, which a sentence must leave as they were typed. */
export const Names = createContext<string[]>([]);

/** The referee's words. With `whole`, they get a capital and a full stop. */
export function Prose({ text, whole }: { text: string; whole?: boolean }) {
  const names = useContext(Names);
  const draw = () => proseFor(names)(whole ? asSentence(text, names) : text);
  return <span ref={useDrawn<HTMLSpanElement>(draw, [text, whole, names.join("\n")])} />;
}

export function Suit({ suit }: { suit: string }) {
  return <span class="suit" ref={useDrawn<HTMLSpanElement>(() => suitShape(suit), [suit])} />;
}

/** The cards that are wild, so that each is marked wherever it lies. */
export const Wilds = createContext<Card[]>([]);

interface CardProps {
  card: Card;
  onTap?: () => void;
  selected?: boolean;
  /** It has just come here. */
  moved?: boolean;
  /** What a tap does, for a screen reader. */
  does?: string;
}

export function CardView({ card, onTap, selected, moved, does }: CardProps) {
  const holder = useRef<HTMLSpanElement>(null);
  const tap = useRef(onTap);
  tap.current = onTap;
  const wild = useContext(Wilds).includes(card);
  useLayoutEffect(() => {
    if (card === UNSEEN) return holder.current?.replaceChildren(cardBack("?"));
    const face = cardFace({ card, wild, moved }, { onTap: onTap && (() => tap.current?.()), selected });
    if (does) face.ariaLabel = `${does} ${face.ariaLabel}`;
    const hadFocus = holder.current?.contains(document.activeElement);
    holder.current?.replaceChildren(face);
    if (hadFocus) face.focus({ preventScroll: true });
  }, [card, wild, selected, moved, does, Boolean(onTap)]);
  return <span class="slot" ref={holder} data-once />;
}

/** A whole table. It is drawn again only when `table` is another. */
export function Table({ table, ...options }: { table: TableData } & TableOptions) {
  const holder = useRef<HTMLDivElement>(null);
  const tap = useRef(options.onTap);
  tap.current = options.onTap;
  useLayoutEffect(() => {
    const onTap: TableOptions["onTap"] = options.onTap && ((spot) => tap.current?.(spot));
    if (holder.current) drawTable(holder.current, table, { ...options, onTap });
  }, [table]);
  // Only now has the tray its height, which decides how much of the table shows.
  useEffect(() => {
    if (holder.current && options.keepInView) keepInView(holder.current);
  }, [table]);
  return <div ref={holder} />;
}

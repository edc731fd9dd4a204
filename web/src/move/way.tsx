// A turn that the referee has given, such as the nearest legal one: in words, and set out in the builder.

import { Prose } from "../cards/drawn";
import { ask, useAnswer } from "../referee/ask";
import type { Draft } from "../referee/types";
import { Button } from "../shell/parts";
import type { Question } from "./judging";

export type OnDraft = (draft: Draft) => void;

interface Props {
  question: Question;
  turn: object;
}

export function useWay({ document, number, as }: Question, turn: object | null | undefined) {
  return useAnswer("turn", turn && { document, number, as, move: turn }).answer;
}

/** "Take 2 cards, meld …" */
export function WayWords({ question, turn }: Props) {
  const way = useWay(question, turn);
  return way ? <Prose text={way.advised} whole /> : null;
}

export async function draftOf({ document, number, as }: Question, turn: object): Promise<Draft> {
  return (await ask("turn", { document, number, as, move: turn })).draft;
}

interface ShowProps extends Props {
  label?: string;
  onDraft: OnDraft;
  children?: string;
}

export function ShowWay({ question, turn, label, onDraft, children = "Show" }: ShowProps) {
  return (
    <Button label={label} onClick={async () => onDraft(await draftOf(question, turn))}>
      {children}
    </Button>
  );
}

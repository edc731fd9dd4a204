// The ruling on a move as it is tapped. It is the answer of `check`, with `partial` until the move is whole.

import { type Asked, useAnswer } from "../referee/ask";
import type { Report } from "../referee/types";
import type { Tone } from "../shell/parts";
import { isWhole, laysAnything, type Move, type Start, turnOf } from "./move";

/** A position to ask about: the end of a record, perhaps as one player sees it. */
export interface Question {
  document: string | object;
  number?: number;
  as?: string;
}

export interface Verdict {
  tone: Tone;
  words: string;
}

export function verdictOf({ verdict, certain, completion }: Report, partial = false): Verdict {
  if (verdict === "unreadable") return { tone: "bad", words: "Cannot be read" };
  if (verdict === "illegal") return { tone: "bad", words: "Illegal" };
  if (partial && !completion && !certain) return { tone: "doubt", words: "Undecided" };
  const words = completion ? "Legal so far" : "Legal";
  return certain ? { tone: "good", words } : { tone: "doubt", words: `${words} (not certain)` };
}

/** The faults of a move that is caught between two taps, with a meld half laid or a card lifted. */
const PASSING = [
  "meld-too-short",
  "meld-invalid",
  "meld-only-jokers",
  "meld-duplicate",
  "melded-card-removed",
  "rearrange-without-play",
];

export interface Ruling {
  /** What `check` was asked, and its answer. */
  asked: Question & { move: object; partial: boolean };
  report: Report;
  verdict: Verdict;
  /** More taps may yet put its faults right. */
  isUnfinished: boolean;
}

export function isBegun(start: Start, move: Move): boolean {
  const hasCards = [move.drawn, move.bury, move.discard].some((pile) => pile.length > 0);
  return hasCards || move.take > 0 || laysAnything(start, move);
}

export function useRuling(question: Question, start: Start, move: Move): Asked<Ruling> {
  const partial = !isWhole(start, move);
  const asked = { ...question, voice: "taps", move: turnOf(start, move), partial } as const;
  const { answer: report, failure } = useAnswer("check", isBegun(start, move) && asked);
  const isUnfinished = partial && !!report?.errors.some(({ code }) => PASSING.includes(code));
  // No more taps can save a take that is refused by itself.
  const bare = { ...asked, move: { take: move.take } };
  const take = useAnswer("check", isUnfinished && move.take > 0 && bare);

  if (!report || (isUnfinished && move.take > 0 && !take.answer)) return { failure: failure ?? take.failure };
  if (take.answer?.verdict === "illegal") {
    return { answer: { asked: bare, report: take.answer, verdict: verdictOf(take.answer), isUnfinished: false } };
  }
  const verdict = isUnfinished ? ({ tone: "doubt", words: "Not finished" } as const) : verdictOf(report, partial);
  return { answer: { asked, report, verdict, isUnfinished } };
}

// What the referee answers. These mirror the types in src/report/site and src/keeper.

import type { ReplayData, TableData } from "../shared";

/** A card's name, such as `10D` or `JK`. The site passes it on, and never looks inside. */
export type Card = string;

export interface HouseRules {
  base: string;
  set: Record<string, string | number>;
}

export interface House {
  base: string;
  players: number;
  summary: string;
  sets: { name: string; about: string }[];
  options: Option[];
  chapters: { title: string; rules: RuleInForce[] }[];
  seats: number[];
  shows_under: boolean;
  buries: boolean;
  takes: boolean;
  may_skip_draw: boolean;
  may_restart: boolean;
}

export interface Option {
  name: string;
  meaning: string;
  rule: string;
  value: string | number;
  changed: boolean;
  values: string[] | { least: number; most: number };
}

export interface RuleInForce {
  number: string;
  title: string;
  text: string;
  rulings: [question: string, answer: string][];
}

/** A turn as it is set out for tapping. */
export interface Draft {
  /** How many cards are taken from the line. */
  take: number;
  /** False for a turn with neither a draw nor a take. */
  draws: boolean;
  drawn: Card[];
  bury: Card[];
  /** All the player's melds afterwards. */
  melds: Card[][];
  discard: Card[];
}

export interface Way {
  words: string;
  draft: Draft | null;
}

export interface Remark {
  when: string | null;
  message: string;
  rule: { number: string; title: string; gist: string } | null;
  help: string | null;
  notes: string[];
  instead: Way | null;
  quote: Quote | null;
}

export interface Quote {
  line: number;
  column: number;
  before: string;
  marked: string;
  after: string;
}

export type Verdict = "legal" | "illegal" | "unreadable";

export interface Ruling {
  verdict: Verdict;
  certain: boolean;
  on_trust: string;
  rules: string | null;
  turns: number | null;
  outcome: string | null;
  over: boolean;
  errors: Remark[];
  warnings: Remark[];
  told: string | null;
  completion: Draft | null;
  reasons: { rule: string; message: string }[];
}

export interface Otherwise {
  rules: string;
  meaning: string | null;
  legal: boolean | null;
  why: string | null;
}

export type Take = { count: number; deepest: Card } & (
  | ({ standing: "open" } & Way)
  | { standing: "refused"; words: string; rule: string | null }
  | { standing: "undecided" }
);

export interface Choices {
  takes: Take[];
  go_out: Way | null;
  outs: Card[];
  any_card_will_do: boolean;
  exact: boolean;
}

export type Act =
  | "undo"
  | "redeal"
  | { line: string }
  | { play: string }
  | { fix: { turn: number; with: string } }
  | { insert: { turn: number; with: string } }
  | { delete: number }
  | { upcard: Card }
  | { under: Card }
  | { dealer: number }
  | { winner: number }
  | { deal: { cards: string; dealer: number } };

export type Outlook = { undo: string | null; dealer: number | null; may_redeal: boolean } & (
  | { due: "turn"; player: number; turn: number }
  | { due: "show"; player: number }
  | { due: "mending" }
  | { due: "over"; needs_winner: boolean; next: { dealer: number | null } | null }
);

export interface Tally {
  game: number;
  steps: { kind: "start" | "turn" | "showdown" | "fault"; turn: number | null; text: string; notes: string[] }[];
  results: string[];
  standing: string | null;
  wins: number[] | null;
  sums: string[] | null;
}

/** A record that is being kept, and all that is shown of it. */
export interface Sheet {
  record: string;
  /** What the scorekeeper says to a typed line. */
  say: string;
  players: string[];
  house: House;
  ruling: Ruling;
  outlook: Outlook;
  tally: Tally;
  table: TableData | null;
}

export interface Slip {
  game: number | null;
  turn: number | null;
  line: number | null;
  legal: boolean;
  message: string;
}

export interface Review {
  findings: { game: number | null; turn: number | null; message: string }[];
  unjudged: { reason: "hidden-cards" | "out-of-steps" | "no-showdown" }[];
}

/** One of the records of a text, from 1. */
export interface Picked {
  document: string;
  number: number;
}

type Asks<Request, Answer> = { request: Request; answer: Answer };

/** The commands of src/command/serve/table. */
export interface Questions {
  house: Asks<{ rules: string; set: HouseRules["set"]; players: number }, House>;
  position: Asks<{ document: object }, { ruling: Ruling; table: TableData | null }>;
  choices: Asks<{ document: object }, Choices | null>;
  judge: Asks<{ document: object; move: object; partial: boolean }, { ruling: Ruling; otherwise: Otherwise[] }>;
  keep: Asks<{ document: string | object; act?: Act }, { sheet: Sheet } | { refused: Remark[] }>;
  before: Asks<{ document: string; turn: number }, TableData | null>;
  records: Asks<{ document: string }, { listed: { name: string | null; verdict: Verdict }[]; count: number }>;
  examine: Asks<Picked, { ruling: Ruling; players: string[]; replay: ReplayData | null }>;
  slips: Asks<Picked, { slips: Slip[]; exact: boolean }>;
  repair: Asks<Picked & { apply: number }, string>;
  missed: Asks<Picked, Review | null>;
  starter: Asks<{ name: string }, string>;
}

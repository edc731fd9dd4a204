// What the coach of a first game says. Which plays there are is the referee's answer: nothing here knows a rule.

import { Prose } from "../cards/drawn";
import type { Question, Ruling } from "../move/judging";
import { handOf, laysAnything, type Move, pickUpOf, type Start } from "../move/move";
import { useWay } from "../move/way";
import { own, useAnswer } from "../referee/ask";
import type { House, Told } from "../referee/types";
import { counted } from "../shared";

export function CoachSays({ text }: { text: string }) {
  return (
    <p class="coach" role="status">
      {text && <Prose text={text} />}
    </p>
  );
}

export const WIPE =
  "A wipe is taking cards from the line instead of drawing: you choose a card, take it with all the cards above it, " +
  "and must lay that deepest card in a new meld in the same turn.";

interface PickUp {
  question: Question;
  start: Start;
  house: House;
  /** The steps since the learner's own last. */
  since: Told[];
  isFirst: boolean;
}

/** Before the draw or take. */
export function usePickUpAdvice({ question, start, house, since, isFirst }: PickUp, isWanted: boolean): string {
  const { answer, failure } = useAnswer("moves", isWanted && question);
  const moves = own(answer, "takes");
  if (!moves && !failure) return "";
  const take = moves?.takes.at(-1);
  const theirs = since.some(({ took }) => took > 0) ? "That was a wipe: they took from the line, and melded. " : "";
  if (moves?.go_out?.take) return "You can go out now, and win! Tap Hint to see how.";
  if (take) {
    const above = take.count > 1 ? ` and the ${counted(take.count - 1, "card")} above it` : "";
    return `${theirs}You can wipe! Instead of drawing, take ${take.deepest}${above} from the line. You must then meld ${take.deepest} at once. Tap ${take.deepest} in the line.`;
  }
  if (house.buries) return "Tap a card of your hand to bury under the stock. You then draw one.";
  if (isFirst)
    return "A turn is: pick up, meld if you can, discard. First pick up: tap Draw for the top card of the stock.";
  const why =
    start.line.length > 0 && house.takes
      ? "You cannot wipe now: that needs a card of the line that you can meld. "
      : "";
  return `${theirs}${why}Tap Draw.`;
}

interface Laying {
  question: Question;
  start: Start;
  move: Move;
  ruling?: Ruling;
}

/** After it, until the turn is ended. */
export function useLayingAdvice({ question, start, move, ruling }: Laying, isWanted: boolean): string {
  // The strong player often holds its melds back, which would teach nothing. This one lays all that it can.
  const asked = { ...question, move: pickUpOf(start, move), strength: "solver" } as const;
  const chosen = own(useAnswer("choose", isWanted && move.draws && asked).answer, "move");
  const wanted = useWay(question, chosen?.move)?.draft;
  if (!move.draws) return "With no draw, you must lay down every card that you hold. Tap Begin again to draw instead.";
  const deepest = move.take > 0 ? start.line[start.line.length - move.take] : null;
  const got = deepest ? `That is a wipe. ${deepest} must go into a new meld now.` : `You drew ${move.drawn[0]}.`;
  if (ruling?.verdict.tone === "bad")
    return "That cannot be played: the red button says why. Tap a card on the table to take it back, or Begin again.";
  if (move.discard.length > 0) return "Good. Tap End turn.";
  if (!wanted) return got;

  // The first meld of the suggestion that still lacks cards, and which of the learner's melds it grows from.
  const lacking = wanted.melds
    .map((meld) => {
      const index = move.melds.findIndex((laid) => laid.length > 0 && laid.every((card) => meld.includes(card)));
      return { meld, index, missing: meld.filter((card) => !move.melds[index]?.includes(card)) };
    })
    .find(({ missing }) => missing.length > 0);
  const intro = laysAnything(start, move) ? "" : `${got} `;
  if (lacking && !lacking.missing.some((card) => move.melds.flat().includes(card))) {
    const { meld, index, missing } = lacking;
    const opener = move.melds.length === 0 && wanted.melds.length === 1 ? ", and open your table" : "";
    if (index < 0) return `${intro}${meld.join(" ")} make a meld${opener}. Tap New meld, and then those cards.`;
    if (index >= start.melds.length) return `${intro}Tap ${missing.join(" ")} to make the meld ${meld.join(" ")}.`;
    return `${intro}You may add to your own melds: tap Meld ${index + 1}, and then ${missing.join(" ")}.`;
  }
  if (lacking) return `${intro}There is a better way to lay your cards. Tap Hint, and Show, to see it.`;
  if (ruling?.isUnfinished) return "A meld needs more cards. Add them, or tap its cards to take them back.";
  if (wanted.discard.length === 0) return "Your hand is empty. Tap End turn to go out, and win!";
  const spare = handOf(start, move).includes(wanted.discard[0]) ? wanted.discard[0] : "the card";
  return `${intro}End by discarding a card that you can spare onto the line. Tap Discard, and then ${spare}.`;
}

// Settling a dispute: a position is set out, and then a move may be tried in it.

import { useEffect, useState } from "preact/hooks";
import { Wilds } from "../cards/drawn";
import { type Move, noMove } from "../move/move";
import { messageOf, useAnswer } from "../referee/ask";
import { areSame, myRules, USUAL, useHouse } from "../rules/chosen";
import { InForce } from "../rules/rule";
import { Notice, Screen, Waiting } from "../shell/parts";
import { remembered, useDraftOn } from "../shell/remember";
import { type Route, showAddress, useStep } from "../shell/route";
import { ShareButton } from "../shell/share";
import { type Disputed, linkTo, readLink } from "./link";
import { emptyPosition, isBare, type Position, recordOf, startOf } from "./position";
import { SetOut } from "./set-out";
import { TryMove } from "./try-move";

/** The query of the dispute that this tab last showed. */
const last = remembered("sessionStorage", "dispute", "");

function Afresh() {
  return (
    <a class="button" href={linkTo({ position: emptyPosition(USUAL), move: null })}>
      Set out the cards yourself
    </a>
  );
}

function Desk({ first }: { first: Disputed }) {
  const [disputed, setDisputed] = useState(first);
  const { position, move } = disputed;
  const { answer, latest: house, failure } = useHouse(position.rules);
  const link = linkTo(disputed);
  const trying = useStep("move", move !== null);
  // A move that was left by Back is taken up again, if the cards are as they were.
  const [left, setLeft] = useDraftOn("dispute move", linkTo({ position, move: null }), noMove(startOf(position)));
  useEffect(() => {
    if (answer) last.set(link.split("?")[1]);
    if (move) setLeft(move);
  }, [link, answer]);

  function show(next: Disputed) {
    // The address must hold the position before a step is taken from it, and must be put right after one back.
    if (next.move && !move) {
      showAddress(link);
      trying.open();
    }
    if (!next.move) trying.close();
    showAddress(linkTo(next));
    setDisputed(next);
  }

  function change(next: Position) {
    const areMine = areSame(position.rules, myRules.value);
    if (areMine && next.rules !== position.rules) myRules.set(next.rules);
    show({ position: next, move: null });
  }

  const { rules, under } = position;
  const lacksUnder = house?.shows_under && under.length === 0;
  const record = answer && position.hand.length > 0 && !lacksUnder ? recordOf(position, answer) : null;
  const { answer: wilds = [] } = useAnswer("wilds", { rules: rules.base, set: rules.set, under: under[0] });

  if (!house || failure) {
    return (
      <Screen>
        <Waiting failure={failure}>Shuffling…</Waiting>
        {failure && !isBare(position) && <Afresh />}
      </Screen>
    );
  }
  const url = new URL(link, location.href).href;
  const share = <ShareButton text={url} offer={() => ({ title: "A Vazhushal dispute", url })} />;
  const common = { position, house, share, onMove: (move: Move | null) => show({ position, move }) };
  return (
    <InForce.Provider value={house}>
      <Wilds.Provider value={wilds}>
        {move ? <TryMove {...common} move={move} /> : <SetOut {...common} {...{ record, left }} onChange={change} />}
      </Wilds.Provider>
    </InForce.Provider>
  );
}

/** The link's dispute, or else the one that this tab had. With no cards set out, it is under the user's own rules. */
function firstAt({ query }: Route): Disputed {
  if (query) return readLink(query);
  const resumed = last.value ? readLink(last.value) : null;
  return resumed && !isBare(resumed.position) ? resumed : { position: emptyPosition(myRules.value), move: null };
}

export function Dispute({ route }: { route: Route }) {
  const [first] = useState(() => {
    try {
      return firstAt(route);
    } catch (error) {
      return messageOf(error);
    }
  });
  if (typeof first !== "string") return <Desk first={first} />;
  return (
    <Screen>
      <Notice tone="bad" title="This link is broken">
        <p>It cannot be read, because {first}. Ask for it to be sent again.</p>
        <Afresh />
      </Notice>
    </Screen>
  );
}

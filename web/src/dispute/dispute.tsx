// Settling a dispute: a position is set out, and then a move may be tried in it.

import { useEffect, useState } from "preact/hooks";
import { useWilds, Wilds } from "../cards/drawn";
import { messageOf, useAnswer } from "../referee/ask";
import { lastChosen, rememberChosen, USUAL, useHouse } from "../rules/chosen";
import { InForce } from "../rules/rule";
import { Notice, Screen, Waiting } from "../shell/parts";
import { recall, remember } from "../shell/remember";
import { type Route, showAddress } from "../shell/route";
import { ShareButton } from "../shell/share";
import { type Disputed, linkTo, readLink } from "./link";
import { emptyPosition, recordOf } from "./position";
import { SetOut } from "./set-out";
import { TryMove } from "./try-move";

function Broken({ title, why }: { title: string; why: string }) {
  return (
    <Screen>
      <Notice tone="bad" title={title}>
        <p>{why}</p>
        <a class="button" href={linkTo({ position: emptyPosition(USUAL), move: null })}>
          Set out the cards yourself
        </a>
      </Notice>
    </Screen>
  );
}

function Desk({ first }: { first: Disputed }) {
  const [disputed, setDisputed] = useState(first);
  const { position, move } = disputed;
  const { answer, latest: house, failure } = useHouse(position.rules);
  const link = linkTo(disputed);
  useEffect(() => {
    if (!answer) return;
    if (disputed !== first) showAddress(link);
    remember("sessionStorage", "dispute", link.split("?")[1]);
    rememberChosen(position.rules);
  }, [link, answer]);

  const lacksUnder = house?.shows_under && position.under.length === 0;
  const record = answer && position.hand.length > 0 && !lacksUnder ? recordOf(position) : null;
  const judged = useAnswer("position", record && { document: record });
  const wilds = useWilds(record && judged.latest?.table);

  if (failure) return <Broken title="This position cannot be shown" why={failure} />;
  if (!house) {
    return (
      <Screen>
        <Waiting failure={failure}>Shuffling…</Waiting>
      </Screen>
    );
  }
  const url = new URL(link, location.href).href;
  const share = <ShareButton label="Share" text={url} offer={() => ({ title: "A Vazhushal dispute", url })} />;
  const common = { position, house, share, onMove: (move: Disputed["move"]) => setDisputed({ position, move }) };
  return (
    <InForce.Provider value={house}>
      <Wilds.Provider value={wilds}>
        {move ? (
          <TryMove {...common} move={move} />
        ) : (
          <SetOut
            {...common}
            record={record}
            judged={judged}
            onChange={(position) => setDisputed({ position, move: null })}
          />
        )}
      </Wilds.Provider>
    </InForce.Provider>
  );
}

export function Dispute({ route }: { route: Route }) {
  const [first] = useState(() => {
    const query = route.query || recall("sessionStorage", "dispute", "");
    try {
      return query ? readLink(query) : { position: emptyPosition(lastChosen()), move: null };
    } catch (error) {
      return messageOf(error);
    }
  });
  if (typeof first !== "string") return <Desk first={first} />;
  return (
    <Broken title="This link is broken" why={`It cannot be read, because ${first}. Ask for it to be sent again.`} />
  );
}

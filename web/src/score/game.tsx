// A game that is being kept. What it shows follows from what the scorekeeper is waiting for.

import { useState } from "preact/hooks";
import { Names, Prose, Table, useWilds, Wilds } from "../cards/drawn";
import { Remarks } from "../move/remarks";
import type { Sheet } from "../referee/answers";
import { InForce } from "../rules/rule";
import { download, fileName } from "../shell/files";
import { Button, Dialog, Notice, Screen, Waiting } from "../shell/parts";
import { type Correction, CorrectionScreen } from "./correction";
import { DealScreen } from "./deal";
import { Ending } from "./ending";
import { Entry } from "./entry";
import { Heading } from "./heading";
import { type Keeper, type Kept, useKeeping } from "./keeping";
import { Log } from "./log";
import { RecordPanel } from "./record-panel";
import { Refusal } from "./refusal";

const COPY =
  "Another tab changed this game at the same time. Both versions are kept among the games: this is the copy.";

/** The last step told back, so that a slip shows against the real table. */
function Told({ kept: { sheet, news, before }, keeper }: { kept: Kept; keeper: Keeper }) {
  const last = sheet?.tally.steps.at(-1);
  const warning = last?.turn && sheet?.ruling.warnings.find(({ when }) => when?.endsWith(`turn ${last.turn}`));
  return (
    <div class="told" role="status">
      <p>
        {news && <b class="news">{news} </b>}
        {last && <Prose text={last.turn ? `${last.turn}. ${last.text}` : last.text} />}
        {warning && (
          <b class="news">
            {" "}
            <Prose text={warning.message} whole />
          </b>
        )}
      </p>
      {before && <Button onClick={() => keeper.putBack()}>Put it back</Button>}
    </div>
  );
}

function Playing({ sheet, kept, keeper }: { sheet: Sheet; kept: Kept; keeper: Keeper }) {
  const [correction, setCorrection] = useState<Correction | null>(null);
  const [nextDealer, setNextDealer] = useState<number | null>(null);
  const { outlook, table, players, house } = sheet;

  if (correction) {
    return <CorrectionScreen sheet={sheet} keeper={keeper} correction={correction} onEnd={() => setCorrection(null)} />;
  }
  if (nextDealer !== null && outlook.due === "over") {
    const leave = () => setNextDealer(null);
    const deal = async (cards: string) => (await keeper.act({ deal: { cards, dealer: nextDealer } })) && leave();
    return (
      <DealScreen
        dealer={players[nextDealer]}
        house={house}
        onDeal={({ upcard, under }) => deal([upcard, under ?? ""].join(" "))}
        onBack={leave}
      />
    );
  }

  const above = <Heading sheet={sheet} keeper={keeper} />;
  const below = (
    <>
      <Remarks remarks={sheet.ruling.warnings} tone="doubt" />
      <Log sheet={sheet} keeper={keeper} onCorrect={setCorrection} />
      <RecordPanel sheet={sheet} />
    </>
  );
  const told = <Told kept={kept} keeper={keeper} />;
  const undo = (
    <Button
      label={outlook.undo ? `Undo ${outlook.undo}` : undefined}
      disabled={!outlook.undo}
      onClick={() => keeper.act("undo", true)}
    >
      Undo
    </Button>
  );
  if (table && (outlook.due === "turn" || outlook.due === "show")) {
    return (
      <Entry
        {...{ sheet, table, above, below, told }}
        seat={outlook.player}
        turn={outlook.due === "turn" ? outlook.turn : null}
        button={undo}
        onTapped={(play) => keeper.act({ play })}
        onTyped={(line) => keeper.act({ line })}
      />
    );
  }
  const tray = (
    <>
      {told}
      <Ending sheet={sheet} keeper={keeper} undo={undo} onNext={setNextDealer} />
    </>
  );
  return (
    <Screen key="ended" tray={tray}>
      {above}
      <Remarks remarks={sheet.ruling.errors} tone="bad" />
      {table && <Table table={table} names={players} />}
      {below}
    </Screen>
  );
}

function Missing({ failure: { why, record } }: { failure: NonNullable<Kept["failure"]> }) {
  return (
    <Notice tone="bad" title="This game cannot be opened">
      <p class="typed">{why}</p>
      <div class="segments">
        <a class="button" href="#score">
          All games
        </a>
        {record && <Button onClick={() => download(fileName("game", record), record)}>Download it</Button>}
      </div>
    </Notice>
  );
}

export function GameView({ id, isCopy }: { id: string; isCopy: boolean }) {
  const [kept, keeper] = useKeeping(id);
  const [isCopyNews, setCopyNews] = useState(isCopy);
  const { sheet, failure, refused, said } = kept;
  const wilds = useWilds(sheet?.table);
  if (!sheet) return <Screen>{failure ? <Missing failure={failure} /> : <Waiting failure={undefined} />}</Screen>;
  return (
    <Names.Provider value={sheet.players}>
      <InForce.Provider value={sheet.house}>
        <Wilds.Provider value={wilds}>
          <Playing sheet={sheet} kept={kept} keeper={keeper} />
          <Refusal title="Not recorded" remarks={refused} onClose={() => keeper.dismiss()} />
          {said && (
            <Dialog title="The scorekeeper says" onClose={() => keeper.dismiss()}>
              <pre class="typed">{said}</pre>
            </Dialog>
          )}
          {isCopyNews && (
            <Dialog title="Kept as a copy" onClose={() => setCopyNews(false)}>
              <p>{COPY}</p>
            </Dialog>
          )}
        </Wilds.Provider>
      </InForce.Provider>
    </Names.Provider>
  );
}

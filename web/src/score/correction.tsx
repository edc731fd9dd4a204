import type { Sheet } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { Button, Screen, Waiting } from "../shell/parts";
import { Entry } from "./entry";
import type { Keeper } from "./keeping";

export interface Correction {
  turn: number;
  /** A turn that was missed goes in before this one, and not in its place. */
  inserts: boolean;
}

interface Props {
  sheet: Sheet;
  keeper: Keeper;
  correction: Correction;
  onEnd(): void;
}

/** An earlier turn is entered again, at the table as it then lay. */
export function CorrectionScreen({ sheet, keeper, correction: { turn, inserts }, onEnd }: Props) {
  const { answer: table, failure } = useAnswer("before", { document: sheet.record, turn });
  const cancel = <Button onClick={onEnd}>Cancel</Button>;

  async function correct(text: string) {
    const change = { turn, with: text };
    const isAccepted = await keeper.act(inserts ? { insert: change } : { fix: change }, true);
    if (isAccepted) onEnd();
    return isAccepted;
  }

  if (!table || table.next === null) {
    return (
      <Screen tray={cancel}>
        <Waiting failure={table === undefined ? failure : "no turn can be played there"} />
      </Screen>
    );
  }
  const told = <p class="notice doubt">{inserts ? `Putting in a missed turn ${turn}` : `Correcting turn ${turn}`}</p>;
  return (
    <Entry {...{ sheet, table, turn, told }} seat={table.next} button={cancel} onTapped={correct} onTyped={correct} />
  );
}

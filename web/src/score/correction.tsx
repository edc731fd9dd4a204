// An earlier step is entered again, or a missed one put in, at the table as it then lay.

import { useLayoutEffect } from "preact/hooks";
import { moveOf } from "../move/move";
import { useAnswer } from "../referee/ask";
import type { Told } from "../referee/types";
import { Button, Notice, Screen, Waiting } from "../shell/parts";
import { useDraft } from "../shell/remember";
import { useStep } from "../shell/route";
import { Entry } from "./entry";
import { draftName, type Scoring } from "./scoring";

export interface Correction {
  /** The record in which it was chosen. In another, the same number may be another turn. */
  record: string;
  game: number;
  step: NonNullable<Told["step"]>;
  /** A turn that was missed goes in before this one, and not in its place. */
  inserts: boolean;
}

export function useCorrection(scoring: Scoring) {
  const [correction, set] = useDraft<Correction | null>(draftName(scoring, "correction"), null);
  const screen = useStep("correct", correction !== null);
  return {
    correction: screen.isOpen ? correction : null,
    begin(chosen: Omit<Correction, "record">) {
      set({ ...chosen, record: scoring.sheet.record });
      screen.open();
    },
    end: () => set(null),
  };
}

export function CorrectionScreen({ scoring, correction }: { scoring: Scoring; correction: Correction }) {
  const { sheet, keeping } = scoring;
  const { record, game, step, inserts } = correction;
  const { end } = useCorrection(scoring);
  const { answer: before, failure } = useAnswer("before", { document: record, game, step });
  const cancel = <Button onClick={end}>Cancel</Button>;
  const turn = "turn" in step ? step.turn : null;

  // This tab's own change to the record is the correction itself.
  useLayoutEffect(() => {
    if (record !== sheet.record && !keeping.value.news) end();
  }, [sheet.record]);
  if (record !== sheet.record) {
    return (
      <Screen>
        {keeping.value.news && (
          <Notice tone="doubt" title="The correction was not made">
            <p>The game was changed in another tab, so this may no longer be the same turn. Choose it again.</p>
            <Button onClick={end}>Back to the game</Button>
          </Notice>
        )}
      </Screen>
    );
  }
  if (!before) {
    return (
      <Screen tray={cancel}>
        {before === null ? (
          <p class="notice doubt">Put the earlier fault right first.</p>
        ) : (
          <Waiting failure={failure} />
        )}
      </Screen>
    );
  }
  const correct = (text: string) =>
    scoring.act(inserts && turn ? { insert: { turn, with: [text] } } : { fix: { step, with: text } }, game);
  const what = turn ? `turn ${turn}` : "the showdown";
  return (
    <Entry
      {...{ sheet, turn }}
      draft={draftName(scoring, "corrected")}
      table={before.table}
      seat={before.seat}
      recorded={inserts ? undefined : { ...moveOf(before.draft), pins: before.pins }}
      told={<p class="notice doubt">{inserts ? `Putting in a missed ${what}` : `Correcting ${what}`}</p>}
      buttons={cancel}
      onTapped={correct}
      onTyped={correct}
      onCancel={end}
    />
  );
}

// The ways to take a game's record elsewhere, and to look back over it.

import type { Sheet } from "../referee/types";
import { Reviewed } from "../review/reviewed";
import { Button } from "../shell/parts";
import { useStep } from "../shell/route";
import { SendButtons } from "../shell/share";

export const useReviewStep = () => useStep("review");

export function RecordPanel({ sheet: { record, players } }: { sheet: Sheet }) {
  const reviewing = useReviewStep();
  return (
    <section class="panel stack">
      <h2>The record</h2>
      <div class="segments">
        <SendButtons title={players.join(" ")} text={record} />
        <Button onClick={reviewing.open}>Replay</Button>
      </div>
    </section>
  );
}

export function ReviewScreen({ sheet, of }: { sheet: Sheet; of?: string }) {
  const reviewing = useReviewStep();
  return (
    <Reviewed picked={{ document: sheet.record }} isLegal={sheet.errors.length === 0} of={of}>
      {(watch) => (
        <div class="bar">
          <Button onClick={reviewing.close}>‹ The game</Button>
          <Button kind="primary" onClick={() => watch()}>
            Watch it
          </Button>
        </div>
      )}
    </Reviewed>
  );
}

// The verdict on a record, its errors at their place, and what can be done next.

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { Remarks } from "../move/remarks";
import { VerdictHeading, verdictOf } from "../move/verdict";
import type { Picked, Quote, Remark, Ruling } from "../referee/answers";
import { begin } from "../score/keeping";
import { Refusal } from "../score/refusal";
import { counted } from "../shared";
import { download, fileName } from "../shell/files";
import { Button, Notice } from "../shell/parts";
import type { Opened } from "./opened";
import { ReviewView } from "./review";
import { Slips } from "./slips";

interface Props {
  opened: Opened;
  picked: Picked;
  ruling: Ruling;
  onRewrite(text: string): void;
  onUndo(): void;
  /** Goes to a place in the text, or to a step of the replay. */
  onPlace(place: Quote): void;
  onStep(link: string): void;
}

export function Findings({
  opened: { name, text, earlier = [] },
  picked,
  ruling,
  onRewrite,
  onUndo,
  onPlace,
  onStep,
}: Props) {
  const [refused, setRefused] = useState<Remark[]>([]);
  const { verdict, rules, turns, outcome } = ruling;
  const quote = (place: Quote) => (
    <button type="button" class="quote" onClick={() => onPlace(place)}>
      <span class="muted">
        Line {place.line}, column {place.column}
      </span>
      <code>
        {place.before.trimStart()}
        <mark>{place.marked || " "}</mark>
        {place.after}
      </code>
    </button>
  );
  const save = () => download(fileName(name.replace(/(\.(ya?ml|(nd)?jsonl?|txt|gz))+$/i, ""), text), text);
  return (
    <>
      {earlier.length > 0 && (
        <Notice tone="good">
          <p>The text is changed here, and the file is as it was. Download it to keep the change.</p>
          <div class="segments">
            <Button onClick={onUndo}>Undo</Button>
            <Button onClick={save}>Download</Button>
          </div>
        </Notice>
      )}
      <section class="panel stack" aria-label="The verdict">
        <div role="status">
          <VerdictHeading {...verdictOf(ruling)} />
        </div>
        <p class="muted">
          <bdi>{name}</bdi>
          {turns ? `: ${counted(turns, verdict === "legal" ? "turn" : "legal turn")}` : rules && ","}
          {rules && ` under the ${rules}`}
        </p>
        {outcome && (
          <p class="headline">
            <Prose text={outcome} whole />
          </p>
        )}
        {ruling.on_trust && <p>{ruling.on_trust}</p>}
        <Remarks remarks={ruling.errors} tone="bad" quote={quote} />
        <Remarks remarks={ruling.warnings} tone="doubt" quote={quote} />
        {verdict !== "unreadable" && (
          <div class="segments">
            <Button onClick={() => onStep(verdict === "legal" ? "" : "#fault")}>Watch it</Button>
            <Button onClick={async () => setRefused(await begin(text))}>Keep its score</Button>
          </div>
        )}
      </section>
      {verdict === "legal" ? (
        <ReviewView picked={picked} onStep={onStep} />
      ) : (
        <Slips picked={picked} onMended={onRewrite} />
      )}
      <Refusal title="It cannot be kept" remarks={refused} onClose={() => setRefused([])} />
    </>
  );
}

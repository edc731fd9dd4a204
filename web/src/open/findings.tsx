// The verdict on a record, its errors at their place, and what can be done next.

import { useMemo, useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import { begin } from "../games/keeping";
import { Refusal } from "../games/refusal";
import { HintsOnRequest } from "../move/hints";
import { verdictOf } from "../move/judging";
import { Remarks } from "../move/remarks";
import { VerdictHeading } from "../move/verdict";
import { ask } from "../referee/ask";
import type { Diagnostic, Refused, Report } from "../referee/types";
import { counted, type ReplayData } from "../shared";
import { Button, Notice } from "../shell/parts";
import { SendButtons } from "../shell/share";
import { Quote } from "./editor";
import { type Opened, opened, rewritten, undone } from "./opened";
import { Slips } from "./slips";

export function SendText({ shown }: { shown: Opened }) {
  const title = shown.name.replace(/(\.(ya?ml|(nd)?jsonl?|txt|gz))+$/i, "");
  return <SendButtons title={title} text={shown.text} onSent={() => opened.set({ ...shown, isSent: true })} />;
}

export function Changed({ shown }: { shown: Opened }) {
  const [isCopied, setCopied] = useState(false);
  if (!shown.earlier?.length) return null;

  async function copy() {
    await navigator.clipboard.writeText(shown.text);
    opened.set({ ...shown, isSent: true });
    setCopied(true);
  }

  return (
    <Notice tone="good">
      {shown.mended && (
        <p class="headline">
          <Prose text={shown.mended} />
        </p>
      )}
      <p>The text is changed here, and the original is as it was.</p>
      <div class="segments">
        <Button once onClick={() => opened.set(undone(shown))}>
          Undo
        </Button>
        <SendText shown={shown} />
        {navigator.clipboard && <Button onClick={copy}>{isCopied && shown.isSent ? "Copied" : "Copy"}</Button>}
      </div>
    </Notice>
  );
}

interface Props {
  shown: Opened;
  picked: { document: string; number: number };
  /** Whether it is the text's only record. */
  isAlone: boolean;
  report: Report;
  replay: ReplayData | null | undefined;
  /** Goes to a place in the text, or to a step of the replay. */
  onPlace(place: Diagnostic): void;
  onWatch(link?: string): void;
}

export function Findings({ shown, picked, isAlone, report, replay, onPlace, onWatch }: Props) {
  const [refused, setRefused] = useState<Refused>();
  const [isBeginning, setBeginning] = useState(false);
  const { verdict, turns, errors, warnings, result } = report;
  const isLegal = verdict === "legal";
  const lines = useMemo(() => shown.text.split(/\r\n?|\n/), [shown.text]);
  const quote = (place: Diagnostic) => <Quote lines={lines} place={place} onTap={() => onPlace(place)} />;
  const [usual, unusual] = [true, false].map((is) => warnings.filter(({ detail }) => detail?.usual === is));

  async function keep() {
    setBeginning(true);
    const listed = isAlone ? null : await ask("records", { document: shown.text, with_text: true });
    const document = listed?.[picked.number - 1].text ?? shown.text;
    const refusal = await begin("keep", { document }, { replace: false });
    setRefused(refusal);
    if (refusal) setBeginning(false);
  }

  return (
    <>
      <section class="panel stack" aria-label="The verdict">
        <div role="status">
          <VerdictHeading {...verdictOf(report)} />
        </div>
        {replay && (
          <p class="muted">
            {turns ? `${counted(turns, isLegal ? "turn" : "legal turn")} under` : "Under"} the {replay.rules}
            {report.rulings.length > 0 && `, with ${counted(report.rulings.length, "ruling")}`}
          </p>
        )}
        {replay && isLegal && (
          <p class="headline">
            <Prose text={replay.summary} />
          </p>
        )}
        <Remarks remarks={errors} tone="bad" quote={quote} />
        <Remarks remarks={unusual} tone="doubt" quote={quote} />
        {usual.length > 0 && (
          <details>
            <summary>Why it is not certain</summary>
            <Remarks remarks={usual} tone="doubt" />
          </details>
        )}
        {verdict !== "unreadable" && (
          <div class="segments">
            <Button disabled={!replay} onClick={() => onWatch(isLegal ? undefined : "#fault")}>
              Watch it
            </Button>
            <Button once disabled={isBeginning} onClick={keep}>
              Keep its score
            </Button>
          </div>
        )}
        {result && "next" in result && result.next && <HintsOnRequest question={picked} />}
      </section>
      {!isLegal && (
        <Slips picked={picked} onMended={(text, mended) => opened.set({ ...rewritten(shown, text), mended })} />
      )}
      <Refusal title="It cannot be kept" refused={refused} onClose={() => setRefused(undefined)} />
    </>
  );
}

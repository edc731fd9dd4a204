// A record's review and its replay, for Open, Score and Play alike.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Question } from "../move/judging";
import { own, useAnswer } from "../referee/ask";
import { samplesForReview } from "../referee/effort";
import { mountReplay, type ReplayData } from "../shared";
import { Button, Screen, Waiting } from "../shell/parts";
import { useDraftOn } from "../shell/remember";
import { useStep } from "../shell/route";
import { SendButtons } from "../shell/share";
import { Graded, Missed } from "./review";

function Replay({ replay, start, onStep }: { replay: ReplayData; start: string; onStep(link: string): void }) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (root.current ? mountReplay(root.current, replay, { hash: false, start, onStep }) : undefined),
    [replay],
  );
  return <div ref={root} class="replay-holder" />;
}

/** The replay as a page of its own, which any browser opens. */
function SendPage({ replay }: { replay: ReplayData }) {
  const request = useMemo(() => ({ replay: JSON.stringify(replay) }), [replay]);
  const { answer: page } = useAnswer("page", request);
  return page ? <SendButtons title={`${replay.players.join(" ")} replay`} text={page} ending="html" /> : null;
}

/** Tells one text from another, without keeping a second copy of it. */
function fingerprint({ document, number = 1 }: Question): string {
  let hash = number;
  for (const letter of String(document)) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return String(hash);
}

interface Props {
  picked: Question;
  isLegal: boolean;
  /** The one player who is reviewed. Their decisions are graded without being asked for. */
  of?: string;
  /** What stands above the review. It may open the replay, at a link or else where it was left. */
  children(watch: (link?: string) => void, replay: ReplayData | null | undefined): ComponentChildren;
}

export function Reviewed({ picked, isLegal, of, children }: Props) {
  const basis = useMemo(() => fingerprint(picked), [picked.document, picked.number]);
  const [place, setPlace] = useDraftOn("replay place", basis, "");
  const [isGraded, setGraded] = useDraftOn("graded", basis, of !== undefined);
  const { answer: plain, failure } = useAnswer("watch", { ...picked, voice: "taps" });
  const proved = useAnswer("review", isLegal && picked);
  const samples = plain && samplesForReview((plain as ReplayData).games.flatMap(({ steps }) => steps).length);
  const graded = useAnswer(
    "review",
    isGraded && proved.answer && !!samples && { ...picked, grade: true, player: of, samples },
  );
  const review = own(graded.answer ?? proved.answer, "findings");
  const replay = useMemo(() => plain && ({ ...plain, review } as ReplayData), [plain, review]);
  const watching = useStep("replay", plain !== null);

  function watch(link = place) {
    setPlace(link);
    watching.open();
  }

  if (watching.isOpen) {
    return (
      <>
        <div class="segments record-tabs">
          <Button onClick={watching.close}>‹ Back</Button>
          {replay && <SendPage replay={replay} />}
        </div>
        {replay ? <Replay replay={replay} start={place} onStep={setPlace} /> : <Waiting failure={failure} />}
      </>
    );
  }
  return (
    <Screen>
      {children(watch, replay)}
      {isLegal && (
        <section class="panel stack review">
          <h2>The review</h2>
          {review ? <Missed review={review} of={of} onStep={watch} /> : <Waiting failure={proved.failure} />}
          {review && !isGraded && <Button onClick={() => setGraded(true)}>Grade each decision</Button>}
          {review && isGraded && !review.grades && (
            <Waiting failure={graded.failure}>Playing out each decision. A long game takes a while…</Waiting>
          )}
          {review?.grades && <Graded grades={review.grades} replay={replay} of={of} onStep={watch} />}
        </section>
      )}
    </Screen>
  );
}

// What the players of a legal game missed, and how well they decided: the answer of `review`.

import type { ComponentChildren } from "preact";
import { Prose, useDrawn } from "../cards/drawn";
import { stepOf, whenOf } from "../move/when";
import type { FindingReport, Grades, Review } from "../referee/types";
import { chancesChart, counted, FAULTED, hashOf, type ReplayData } from "../shared";
import { Button } from "../shell/parts";

type OnStep = (link: string) => void;

const UNJUDGED = {
  "hidden-cards": "Some of the play could not be reviewed, because the record hides the cards.",
  "out-of-steps": "Some of the play was not reviewed, because the search ran out of steps.",
  "no-showdown": "The showdown could not be reviewed, because none is recorded.",
};

interface RowProps {
  finding: Pick<FindingReport, "game" | "turn" | "message">;
  onStep: OnStep;
  children?: ComponentChildren;
}

function Row({ finding, onStep, children }: RowProps) {
  return (
    <li class="choice">
      <p>
        <b>
          {finding.turn ? whenOf(finding) : "The showdown"}
          {children}
        </b>
        <Prose text={finding.message} whole />
      </p>
      <Button onClick={() => onStep(stepOf(finding))}>Watch</Button>
    </li>
  );
}

/** With `of`, only that player's. */
export function Missed({ review, of, onStep }: { review: Review; of?: string; onStep: OnStep }) {
  const reasons = [...new Set(review.unjudged.map(({ reason }) => reason))];
  const findings = review.findings.filter(({ player }) => (of ?? player) === player);
  const none = `${of ? "You never" : "Nobody"} missed a win, threw one away or left points unmelded.`;
  return (
    <>
      {findings.length === 0 && <p>{reasons.length > 0 ? "No missed chance was found." : none}</p>}
      <ul class="plain">
        {findings.map((finding, index) => (
          <Row key={index} finding={finding} onStep={onStep} />
        ))}
      </ul>
      {reasons.map((reason) => (
        <p key={reason} class="muted">
          {UNJUDGED[reason]}
        </p>
      ))}
    </>
  );
}

function Charts({ replay, onStep }: { replay: ReplayData; onStep: OnStep }) {
  const draw = () => {
    const charts = document.createDocumentFragment();
    for (const game of replay.games) {
      const chart = chancesChart(replay, game, (place) => onStep(hashOf(replay, place)));
      if (chart) charts.append(replay.games.length > 1 ? `Game ${game.number}` : "", chart.view);
    }
    return charts;
  };
  return <div ref={useDrawn<HTMLDivElement>(draw, [replay])} />;
}

interface GradedProps {
  grades: Grades;
  replay?: ReplayData | null;
  of?: string;
  onStep: OnStep;
}

export function Graded({ grades, replay, of, onStep }: GradedProps) {
  const isShown = ({ player }: { player: string }) => (of ?? player) === player;
  const players = grades.players.filter((player) => isShown(player) && player.decisions > 0);
  const faulted = grades.decisions.filter((decision) => isShown(decision) && decision.grade in FAULTED);
  const rows = (mattered: boolean) =>
    faulted
      .filter((decision) => decision.mattered === mattered)
      .map((decision, index) => (
        <Row key={index} finding={decision} onStep={onStep}>
          {" "}
          · {FAULTED[decision.grade]}
        </Row>
      ));
  return (
    <>
      {replay && <Charts replay={replay} onStep={onStep} />}
      {players.length === 0 && <p>No decision can be graded, because no hand is known.</p>}
      {players.map(({ player, decisions, faulted }) => (
        <p key={player}>
          <b>
            <bdi>{player}</bdi>:
          </b>{" "}
          {faulted || "none"} of {counted(decisions, "decision")} gave up a clear share of the chances.
        </p>
      ))}
      <ul class="plain">{rows(true)}</ul>
      {rows(false).length > 0 && (
        <details>
          <summary>Smaller ones: {rows(false).length}</summary>
          <ul class="plain">{rows(false)}</ul>
        </details>
      )}
      <p class="muted">Grades are estimates, and go only by what the player had seen at the time.</p>
    </>
  );
}

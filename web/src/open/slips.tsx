// The slips of the pen that would explain a record's faults, each with its repair: the answer of `mend`.

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import type { Question } from "../move/judging";
import { whenOf } from "../move/when";
import { ask, messageOf, useAnswer } from "../referee/ask";
import type { SlipReport } from "../referee/types";
import { Button, Dialog, Waiting } from "../shell/parts";

/** A card, a number, a name, or one turn or several, as it will be written. */
function spelt(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelt).join("; ");
  if (typeof value !== "object" || value === null) return String(value ?? "nothing");
  return Object.entries(value)
    .map(([key, part]) => (key === "player" || key === "cards" ? spelt(part) : `${key} ${spelt(part)}`))
    .join(", ");
}

const GUESS = "The record cannot tell which is right, so this is a guess unless you remember it.";

interface Props {
  picked: Question;
  /** Given the whole text afterwards, and what was written in it. */
  onMended(text: string, what: string): void;
}

export function Slips({ picked, onMended }: Props) {
  const { answer, failure } = useAnswer("mend", { ...picked, voice: "pasted" });
  const [choosing, setChoosing] = useState<SlipReport | null>(null);
  const [repair, setRepair] = useState<{ failure?: string } | null>(null);

  function mend(slip: SlipReport, index: number) {
    const { now, message } = slip;
    const apply = (answer?.slips.indexOf(slip) ?? 0) + 1;
    const what = now.length > 1 ? `wrote ${spelt(now[index])}, one of ${now.length} that fit. ${GUESS}` : message;
    setChoosing(null);
    setRepair({});
    ask<"mend", string>("mend", { ...picked, apply, candidate: index + 1 }).then(
      (text) => onMended(text, `${whenOf(slip) ?? "Mended"}: ${what}`),
      (error) => setRepair({ failure: messageOf(error) }),
    );
  }

  const slips = answer?.slips.map((slip, index) => (
    <li key={index} class="choice">
      <p>
        <b>{whenOf(slip) ?? `Line ${slip.line ?? 1}`}</b>
        <Prose text={slip.message} whole /> {!slip.legal && <span class="muted">More would be left to mend.</span>}
      </p>
      <Button
        kind={index === 0 ? "primary" : undefined}
        once
        disabled={repair !== null && !repair.failure}
        onClick={() => (slip.now.length > 1 ? setChoosing(slip) : mend(slip, 0))}
      >
        Mend
      </Button>
    </li>
  ));
  return (
    <section class="panel stack">
      <h2>The likely slip</h2>
      {!answer && <Waiting failure={failure} />}
      {slips?.length === 0 && (
        <p>No single slip of the pen explains it{answer?.exact || ", as far as the search got"}.</p>
      )}
      {slips && <ul class="plain">{slips.slice(0, 1)}</ul>}
      {slips && slips.length > 1 && (
        <details>
          <summary>Or else: {slips.length - 1} more</summary>
          <ul class="plain">{slips.slice(1)}</ul>
        </details>
      )}
      {repair && <Waiting failure={repair.failure}>Mending…</Waiting>}
      {choosing && (
        <Dialog title="Which was it?" onClose={() => setChoosing(null)}>
          <p class="notice doubt">Each of these fits, and the likeliest come first. {GUESS}</p>
          <div class="segments names candidates">
            {choosing.now.map((value, index) => (
              <Button key={index} once label={`Write ${spelt(value)}`} onClick={() => mend(choosing, index)}>
                <Prose text={spelt(value)} />
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

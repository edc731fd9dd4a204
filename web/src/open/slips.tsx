// The slips of the pen that would explain a record's faults, each with its repair.

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import type { Picked } from "../referee/answers";
import { ask, messageOf, useAnswer } from "../referee/ask";
import { Button, Waiting } from "../shell/parts";
import { whenOf } from "./when";

export function Slips({ picked, onMended }: { picked: Picked; onMended(text: string): void }) {
  const { answer, failure } = useAnswer("slips", picked);
  const [repair, setRepair] = useState<{ failure?: string } | null>(null);

  function mend(apply: number) {
    setRepair({});
    ask("repair", { ...picked, apply }).then(onMended, (error) => setRepair({ failure: messageOf(error) }));
  }

  const slips = answer?.slips.map((slip, index) => (
    <li key={index} class="choice">
      <p>
        <b>{whenOf(slip) ?? `Line ${slip.line ?? 1}`}</b>
        <Prose text={slip.message} whole /> {!slip.legal && <span class="muted">More would be left to mend.</span>}
      </p>
      <Button
        kind={index === 0 ? "primary" : undefined}
        disabled={repair !== null && !repair.failure}
        onClick={() => mend(index + 1)}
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
    </section>
  );
}

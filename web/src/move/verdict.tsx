import type { Tone } from "../shell/parts";
import type { Verdict } from "./judging";

const MARKS: Record<Tone, string> = { good: "✓", doubt: "?", bad: "✗" };

export function Mark({ tone }: { tone: Tone }) {
  return (
    <span class={`mark ${tone}`} aria-hidden="true">
      {MARKS[tone]}
    </span>
  );
}

export function VerdictHeading({ tone, words }: Verdict) {
  return (
    <h2 class={`verdict-heading ${tone}`}>
      <Mark tone={tone} />
      {words}
    </h2>
  );
}

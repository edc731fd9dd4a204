import type { Ruling } from "../referee/answers";
import type { Tone } from "../shell/parts";

/** `begun` is for a turn that is not finished, and so is not yet legal. */
export function verdictOf({ verdict, certain, completion }: Ruling, begun = false): { tone: Tone; words: string } {
  if (verdict === "unreadable") return { tone: "bad", words: "Cannot be read" };
  if (verdict === "illegal") return { tone: "bad", words: "Illegal" };
  if (begun && !completion && !certain) return { tone: "doubt", words: "Undecided" };
  const words = completion ? "Legal so far" : "Legal";
  return certain ? { tone: "good", words } : { tone: "doubt", words: `${words} (not certain)` };
}

const MARKS: Record<Tone, string> = { good: "✓", doubt: "?", bad: "✗" };

export function Mark({ tone }: { tone: Tone }) {
  return (
    <span class={`mark ${tone}`} aria-hidden="true">
      {MARKS[tone]}
    </span>
  );
}

export function VerdictHeading({ tone, words }: { tone: Tone; words: string }) {
  return (
    <h2 class={`verdict-heading ${tone}`}>
      <Mark tone={tone} />
      {words}
    </h2>
  );
}

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import type { House, RuleInForce } from "../referee/types";
import { Dialog } from "../shell/parts";

/** The rules that the things on screen are judged by. */
export const InForce = createContext<House | null | undefined>(null);

export function RuleText({ rule }: { rule: RuleInForce }) {
  return (
    <>
      <p>
        <Prose text={rule.text} />
      </p>
      {rule.rulings.map(([question, answer]) => (
        <details key={question} class="ruling">
          <summary>
            <Prose text={question} />
          </summary>
          <p>
            <Prose text={answer} />
          </p>
        </details>
      ))}
    </>
  );
}

/** A rule's number, which opens the rule as it reads at this table. */
export function RuleLink({ number }: { number: string }) {
  const [open, setOpen] = useState(false);
  const rules = useContext(InForce)?.chapters.flatMap((chapter) => chapter.rules);
  const rule = rules?.find((rule) => rule.number === number);
  if (!rule) return <span class="rule-link">Rule {number}</span>;
  return (
    <>
      <button type="button" class="rule-link" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Rule {number}
      </button>
      {open && (
        <Dialog title={`${number} ${rule.title}`} onClose={() => setOpen(false)}>
          <RuleText rule={rule} />
        </Dialog>
      )}
    </>
  );
}

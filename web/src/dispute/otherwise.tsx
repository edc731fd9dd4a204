// Whose rules would say otherwise of a move: the answer of `compare`.

import { Prose } from "../cards/drawn";
import type { Ruling } from "../move/judging";
import { Mark } from "../move/verdict";
import { own, useAnswer } from "../referee/ask";
import { label } from "../rules/chosen";
import { Waiting } from "../shell/parts";

const SAYS = {
  legal: ["good", "Legal"],
  illegal: ["bad", "Illegal"],
  unreadable: ["doubt", "Cannot be judged"],
} as const;

function Other({ verdict, rules, why }: { verdict: keyof typeof SAYS; rules: string; why?: string | null }) {
  const [tone, says] = SAYS[verdict];
  return (
    <li class="choice">
      <Mark tone={tone} />
      <p>
        <b>
          {says} {rules}
        </b>
        {why && <Prose text={why} whole />}
      </p>
    </li>
  );
}

export function Otherwise({ ruling: { asked, report } }: { ruling: Ruling }) {
  const { answer, failure } = useAnswer("compare", asked);
  const compared = own(answer, "rule_sets");
  if (!compared) return <Waiting failure={failure} />;
  const sets = compared.rule_sets.filter(({ verdict }) => verdict !== report.verdict);
  const options = compared.options.filter(({ verdict }) => verdict !== report.verdict && verdict !== "unreadable");
  return (
    <>
      <h3>Whose rules say otherwise?</h3>
      {sets.length + options.length === 0 && (
        <p>Nobody’s: every rule set agrees, and no single house rule would change it.</p>
      )}
      <ul class="plain">
        {sets.map(({ rules, verdict, message }) => (
          <Other
            key={rules}
            verdict={verdict}
            rules={`under the ${label(rules)} rules`}
            why={verdict === "legal" ? null : message}
          />
        ))}
        {options.map(({ option, value, meaning, verdict, message }) => (
          <Other
            key={`${option} ${value}`}
            verdict={verdict}
            rules={"with a house rule"}
            why={verdict === "legal" ? meaning : `${meaning}: ${message}`}
          />
        ))}
      </ul>
    </>
  );
}

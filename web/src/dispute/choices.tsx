import { Prose } from "../cards/drawn";
import { Mark } from "../move/verdict";
import type { Choices, Draft, Take, Way } from "../referee/answers";
import { useAnswer } from "../referee/ask";
import { RuleLink } from "../rules/rule";
import { counted } from "../shared";
import { Button, Waiting } from "../shell/parts";
import { PLAYER } from "./position";

type OnDraft = (draft: Draft) => void;

const TONES = { open: "good", refused: "bad", undecided: "doubt" } as const;
const STANDINGS = { open: "May take", refused: "May not take", undecided: "Undecided:" };

function Show({ way: { draft }, what, onDraft }: { way: Way; what: string; onDraft: OnDraft }) {
  return (
    draft && (
      <Button label={`Show ${what}`} onClick={() => onDraft(draft)}>
        Show
      </Button>
    )
  );
}

function TakeView({ take, onDraft }: { take: Take; onDraft: OnDraft }) {
  return (
    <li class="choice">
      <Mark tone={TONES[take.standing]} />
      <p>
        <b>
          <Prose text={`${STANDINGS[take.standing]} ${counted(take.count, "card")}, down to ${take.deepest}`} />
        </b>
        <Prose text={take.standing === "undecided" ? "the search ran out of steps" : take.words} whole />{" "}
        {take.standing === "refused" && take.rule && <RuleLink number={take.rule} />}
      </p>
      {take.standing === "open" && <Show way={take} what={`the take of ${take.count}`} onDraft={onDraft} />}
    </li>
  );
}

function GoingOut({
  choices: { go_out, outs, any_card_will_do, exact },
  onDraft,
}: {
  choices: Choices;
  onDraft: OnDraft;
}) {
  const drawing = any_card_will_do ? "any card" : `any of ${outs.join(" ")}`;
  const [tone, words] = go_out
    ? (["good", `${PLAYER} can go out`] as const)
    : outs.length > 0
      ? (["doubt", `${PLAYER} can go out with the right draw`] as const)
      : exact
        ? (["bad", `${PLAYER} cannot go out in this turn`] as const)
        : (["doubt", `Whether ${PLAYER} can go out is undecided`] as const);
  return (
    <div class="choice going-out">
      <Mark tone={tone} />
      <p>
        <b>{words}</b>
        {go_out && <Prose text={go_out.words} whole />}
        {!go_out && outs.length > 0 && <Prose text={`By drawing ${drawing}.`} />}
        {!go_out && !exact && " The search ran out of steps, so there may be a way that it missed."}
      </p>
      {go_out && <Show way={go_out} what="going out" onDraft={onDraft} />}
    </div>
  );
}

/** What may be taken, and whether the player can go out. */
export function ChoicesView({ record, onDraft }: { record: object; onDraft: OnDraft }) {
  const { answer: choices, failure } = useAnswer("choices", { document: record });
  if (!choices) return <Waiting failure={failure} />;
  const open = choices.takes.filter((take) => take.standing === "open");
  const others = choices.takes.filter((take) => take.standing !== "open");
  const counts = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(open.map(({ count }) => String(count)));
  const isSettled = others.every((take) => take.standing === "refused");
  return (
    <>
      <h2 aria-live="polite">
        {open.length > 0
          ? `${PLAYER} may draw, or take ${counts} from the line`
          : `${PLAYER} may draw${isSettled ? ", and can take nothing" : ""}`}
      </h2>
      <GoingOut choices={choices} onDraft={onDraft} />
      <ul class="plain">
        {[...open, ...others].map((take) => (
          <TakeView key={take.count} take={take} onDraft={onDraft} />
        ))}
      </ul>
    </>
  );
}

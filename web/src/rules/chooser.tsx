import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import type { House, Option } from "../referee/answers";
import { counted } from "../shared";
import { Button, Dialog } from "../shell/parts";
import { type Chosen, label } from "./chosen";

interface Props {
  chosen: Chosen;
  house: House;
  onChange(chosen: Chosen): void;
  /** The number of players follows from something else. */
  seated?: boolean;
}

function valuesOf({ values }: Option): (string | number)[] {
  return Array.isArray(values)
    ? values
    : Array.from({ length: values.most - values.least + 1 }, (_, step) => values.least + step);
}

function Options({ chosen, house, onChange }: Props) {
  const rules = house.chapters.flatMap((chapter) => chapter.rules);
  return house.options.map((option) => (
    <div key={option.name} class={option.changed ? "option changed" : "option"}>
      <label>
        <b>{label(option.meaning)}</b>
        <select
          name={option.name}
          value={chosen.set[option.name] ?? option.value}
          onChange={({ currentTarget: { selectedIndex } }) =>
            onChange({ ...chosen, set: { ...chosen.set, [option.name]: valuesOf(option)[selectedIndex] } })
          }
        >
          {valuesOf(option).map((value) => (
            <option key={value} value={value}>
              {label(String(value))}
            </option>
          ))}
        </select>
      </label>
      {Array.isArray(option.values) && (
        <p class="muted">
          <Prose text={rules.find((rule) => rule.number === option.rule)?.text ?? "No special rule applies."} />
        </p>
      )}
    </div>
  ));
}

/** The rule set, the number of players, and each option. */
export function Chooser(props: Props) {
  const { chosen, house, onChange, seated } = props;
  const changes = house.options.filter((option) => option.changed).length;
  return (
    <>
      <fieldset class="sets">
        <legend>Rule set</legend>
        {house.sets.map(({ name, about }) => (
          <label key={name}>
            <input
              type="radio"
              name="rule-set"
              checked={chosen.base === name}
              onChange={() => onChange({ ...chosen, base: name })}
            />
            <span>
              <b>{label(name)}</b> <span class="muted">{about}</span>
            </span>
          </label>
        ))}
      </fieldset>
      {!seated && (
        <fieldset class="segments">
          <legend>Players</legend>
          {house.seats.map((players) => (
            <Button key={players} pressed={chosen.players === players} onClick={() => onChange({ ...chosen, players })}>
              {players}
            </Button>
          ))}
        </fieldset>
      )}
      <details>
        <summary>House rules{changes > 0 && `: ${changes} changed`}</summary>
        <Options {...props} />
        <Button disabled={changes === 0} onClick={() => onChange({ ...chosen, set: {} })}>
          Play as the rule set does
        </Button>
      </details>
    </>
  );
}

/** Says which rules hold, and opens the chooser. */
export function RulesButton(props: Props) {
  const [open, setOpen] = useState(false);
  const { house, seated } = props;
  const changes = house.options.filter((option) => option.changed).length;
  return (
    <>
      <button type="button" class="button rules-button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label(house.base)} rules{changes > 0 && `, ${counted(changes, "change")}`}
        {!seated && ` · ${house.players}\u00a0players`}
      </button>
      {open && (
        <Dialog title="The rules at this table" onClose={() => setOpen(false)}>
          <Chooser {...props} />
          <Button kind="primary" onClick={() => setOpen(false)}>
            Done
          </Button>
        </Dialog>
      )}
    </>
  );
}

import { useState } from "preact/hooks";
import { Prose } from "../cards/drawn";
import type { House, HouseOption } from "../referee/types";
import { Button, Dialog } from "../shell/parts";
import { type Chosen, changesIn, label, rulesName } from "./chosen";

interface Props {
  chosen: Chosen;
  house: House;
  onChange(chosen: Chosen): void;
  /** The number of players follows from something else. */
  seated?: boolean;
}

function valuesOf({ values }: HouseOption): (string | number)[] {
  return Array.isArray(values)
    ? values
    : Array.from({ length: values.most - values.least + 1 }, (_, step) => values.least + step);
}

function Options({ chosen, house, onChange }: Props) {
  const rules = house.chapters.flatMap((chapter) => chapter.rules);

  function choose({ name, usual }: HouseOption, value: string | number) {
    const { [name]: _, ...others } = chosen.set;
    onChange({ ...chosen, set: value === usual ? others : { ...others, [name]: value } });
  }

  return house.options.map((option) => (
    <div key={option.name} class={option.value !== option.usual ? "option changed" : "option"}>
      <label>
        <b>{label(option.meaning)}</b>
        <select
          name={option.name}
          value={chosen.set[option.name] ?? option.usual}
          onChange={({ currentTarget: { selectedIndex } }) => choose(option, valuesOf(option)[selectedIndex])}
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
function Chooser(props: Props) {
  const { chosen, house, onChange, seated } = props;
  const changes = changesIn(house).length;
  // An option that the rule set has anyway shows nowhere, so it must not come along to other rules.
  const isIdle = (name: string) =>
    house.options.some((option) => option.name === name && option.usual === chosen.set[name]);
  const set = Object.fromEntries(Object.entries(chosen.set).filter(([name]) => !isIdle(name)));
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
              onChange={() => onChange({ ...chosen, set, base: name })}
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
            <Button
              key={players}
              pressed={chosen.players === players}
              onClick={() => onChange({ ...chosen, set, players })}
            >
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
  return (
    <>
      <button type="button" class="button rules-button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {rulesName(house)}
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

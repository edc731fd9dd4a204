// The rules in force, to read.

import { useState } from "preact/hooks";
import type { RuleInForce } from "../referee/answers";
import { Button, Screen, Waiting } from "../shell/parts";
import { RulesButton } from "./chooser";
import { type Chosen, label, lastChosen, rememberChosen, USUAL, useHouse } from "./chosen";
import { RuleText } from "./rule";

export function Rules() {
  const [chosen, setChosen] = useState(lastChosen);
  const [sought, setSought] = useState("");
  const { latest: house, failure } = useHouse(chosen);

  function choose(next: Chosen) {
    setChosen(next);
    rememberChosen(next);
  }

  if (!house) {
    return (
      <Screen>
        <Waiting failure={failure} />
        {failure && <Button onClick={() => choose(USUAL)}>Show the usual rules</Button>}
      </Screen>
    );
  }
  const isSought = ({ number, title, text, rulings }: RuleInForce) =>
    [number, title, text, ...rulings.flat()].join(" ").toLowerCase().includes(sought.trim().toLowerCase());
  const chapters = house.chapters
    .map(({ title, rules }) => ({ title, rules: rules.filter(isSought) }))
    .filter(({ rules }) => rules.length > 0);
  const changed = house.options.filter((option) => option.changed);
  return (
    <Screen>
      <div class="bar">
        <RulesButton chosen={chosen} house={house} onChange={choose} />
        <input
          type="search"
          aria-label="Find a word in the rules"
          placeholder="Find a word"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      </div>
      {changed.length > 0 && (
        <ul class="notice doubt plain" aria-label="House rules">
          {changed.map(({ name, meaning, value }) => (
            <li key={name}>
              {label(meaning)}: <b>{label(String(value))}</b>
            </li>
          ))}
        </ul>
      )}
      {chapters.length === 0 && <p role="status">The rules in force say nothing of “{sought}”.</p>}
      {chapters.map(({ title, rules }) => (
        <section key={title} class="panel chapter">
          <h2>{title}</h2>
          {rules.map((rule) => (
            <article key={rule.number}>
              <h3>
                <span class="tag good">{rule.number}</span> {rule.title}
              </h3>
              <RuleText rule={rule} />
            </article>
          ))}
        </section>
      ))}
    </Screen>
  );
}

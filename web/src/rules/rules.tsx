// How to play, and then the numbered rules in force.

import type { House } from "../referee/types";
import { Button, Screen, Waiting } from "../shell/parts";
import { useDraft } from "../shell/remember";
import { useShared } from "../shell/shared-value";
import { RulesButton } from "./chooser";
import { changesIn, label, myRules, USUAL, useHouse } from "./chosen";
import { SectionView } from "./how-to-play";
import { RuleText } from "./rule";

/** A text is found if each word sought begins a word of it. */
function finder(sought: string) {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = wordsOf(sought).map((word) => word.replace(/(?<=...)(ing|ed|e?s)$/, ""));
  return (...texts: string[]) => {
    const words = wordsOf(texts.join(" "));
    return stems.every((stem) => words.some((word) => word.startsWith(stem)));
  };
}

function Found({ house, sought }: { house: House; sought: string }) {
  const has = finder(sought);
  const sections = house.how_to_play.filter(({ title, text }) => has("how to play", title, text));
  const chapters = house.chapters
    .map((chapter) => ({
      ...chapter,
      rules: chapter.rules.filter(({ number, title, text, words, rulings }) =>
        has(chapter.title, number, title, text, ...words, ...rulings.flat()),
      ),
    }))
    .filter(({ rules }) => rules.length > 0);
  return (
    <>
      {sections.length + chapters.length === 0 && <p role="status">The rules in force say nothing of “{sought}”.</p>}
      {sections.length > 0 && (
        <section class="panel chapter how-to-play">
          <h2>How to play</h2>
          {sections.map((section) => (
            <SectionView key={section.title} section={section} />
          ))}
          <a class="button primary" href="#play">
            Learn by playing a game
          </a>
        </section>
      )}
      {chapters.map(({ title, rules }) => (
        <section key={title} class="panel chapter numbered">
          <h2>{title}</h2>
          {rules.map((rule) => (
            <article key={rule.number}>
              <h3>
                <span class="tag good">{rule.number}</span> {rule.title}
              </h3>
              <RuleText rule={rule} />
              {sought && rule.words.length > 0 && <p class="muted">Players also say: {rule.words.join(", ")}.</p>}
            </article>
          ))}
        </section>
      ))}
    </>
  );
}

export function Rules() {
  const chosen = useShared(myRules);
  const [sought, setSought] = useDraft("sought", "");
  const { latest: house, failure } = useHouse(chosen);
  if (!house) {
    return (
      <Screen>
        <Waiting failure={failure} />
        {failure && chosen !== USUAL && <Button onClick={() => myRules.set(USUAL)}>Go back to the usual rules</Button>}
      </Screen>
    );
  }
  const changed = changesIn(house);
  return (
    <Screen>
      <div class="bar">
        <RulesButton chosen={chosen} house={house} onChange={(rules) => myRules.set(rules)} />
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
      <Found house={house} sought={sought} />
    </Screen>
  );
}

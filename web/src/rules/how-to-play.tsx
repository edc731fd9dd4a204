import { CardView, Prose, Wilds } from "../cards/drawn";
import { JOKER } from "../cards/pack";
import type { Section } from "../referee/types";

/** One part of how to play, with its pictures. */
export function SectionView({ section: { title, text, pictures } }: { section: Section }) {
  return (
    <article class="stack">
      <h3>{title}</h3>
      <p>
        <Prose text={text} />
      </p>
      {pictures.length > 0 && (
        <Wilds.Provider value={[JOKER]}>
          <div class="pictures">
            {pictures.map(({ label, cards, marked }) => (
              <figure key={label}>
                <figcaption>
                  <Prose text={label} />
                </figcaption>
                <div class="row">
                  {cards.map((card, index) => (
                    <CardView key={index} card={card} selected={marked.includes(card)} />
                  ))}
                </div>
              </figure>
            ))}
          </div>
        </Wilds.Provider>
      )}
    </article>
  );
}

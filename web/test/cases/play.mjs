import assert from "node:assert/strict";
import { commandLine, download } from "../steps.mjs";
import { eventually } from "../user.mjs";

const CARDS = "((?:(?:10|[2-9AJQK])[SHCD] ?|JK ?)+)";

/** What a newcomer does on reading each kind of advice. They know nothing else. */
const OBEY = [
  [/Tap End turn/, (user) => user.tap("End turn")],
  [/[Tt]ap Draw/, (user) => user.tap("Draw")],
  [/Tap Hint/, (user) => user.tap("Hint", "Show hint 1")],
  [`Tap ${CARDS} in the line`, (user, card) => user.cards(".line", card)],
  [`Tap ${CARDS} to make`, (user, cards) => user.cards(".loose", cards)],
  [`${CARDS} make a meld`, (user, cards) => user.tapIn(".tray", "New meld").then(() => user.cards(".loose", cards))],
  [`tap (Meld \\d+), and then ${CARDS}`, (user, meld, cards) => user.tap(meld).then(() => user.cards(".loose", cards))],
  [
    `Tap Discard, and then ${CARDS}`,
    (user, card) => user.tapIn(".tray", "Discard").then(() => user.cards(".loose", card)),
  ],
  [/The stock has run out/, (user) => user.tap("Lay down")],
  [/Now you know the game/, null],
];

export default {
  async "a newcomer who only obeys the coach wipes, finishes a game, and gets its review"(user, rig) {
    await user.visit("#play");
    await user.tap("Teach me", "Let’s play");
    const heard = [];
    for (;;) {
      const [advice, obey, ...words] = await eventually(async () => {
        const advice = await user.read(".coach, .tray > .prompt");
        const [pattern, obey] = OBEY.find(([pattern]) => advice.match(pattern)) ?? assert.fail(`no advice: ${advice}`);
        assert.notEqual(advice, heard.at(-1));
        return [
          advice,
          obey,
          ...advice
            .match(pattern)
            .slice(1)
            .map((word) => word.trim()),
        ];
      });
      heard.push(advice);
      if (!obey) break;
      assert.ok(heard.length < 150, "the game does not end");
      await obey(user, ...words);
    }
    assert.match(
      heard.join(" "),
      /4H 5H 6H make a meld.*You can wipe!.*That is a wipe.*A wipe is taking cards from the line/,
    );
    const { verdict, certain, result } = commandLine("check", await download(user, rig));
    assert.deepEqual([verdict, certain, result.next], ["legal", true, null]);

    await user.tap("See the review");
    await user.sees(/Chance of winning.*Guest: .* decisions/, ".review");
    await user.tapAt(".chances svg");
    await user.sees(/Guest \d+% Ada \d+%/, ".replay .chances");
  },

  async "a game against the computer hides its cards, holds to a draw, and can be taken back and resigned"(user) {
    await user.visit("#play");
    // The same deal every time.
    await user.run("crypto.getRandomValues = (numbers) => numbers.fill(7)");
    await user.tap("2", "Hard", "Deal", "Let’s play", "More", "The coach", "Close", "Draw");
    await user.sees("Tap the card to discard", ".prompt");
    const hand = await user.read(".loose");
    await user.reload();
    await user.sees(hand, ".loose");
    await user.back();
    await user.sees("You have drawn", ".prompt");
    assert.equal(await user.read(".seat:not([data-seat='0']) .hand [data-card]"), "");
    await user.tap("Go on with", "Hint");
    await user.sees(/\d+% ±\d+%.*estimate/, ".hints");
    await user.tap("Show hint 1", "End turn");
    await user.sees("Your turn", ".prompt");
    await user.tap("More", "Take back");
    await user.sees(/^$/, ".steps li + li + li + li");
    await user.sees("Your turn: draw", ".prompt");
    await user.tap("More", "Resign");
    await user.sees("Resigned", ".seat.left");
  },
};

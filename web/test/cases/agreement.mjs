// The site never rules otherwise than the command line. Seeded moves are tapped out, and each is also written down as a
// player would write it and given to `check`: once when only its take is made, and again when it is whole.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { commandLine } from "../steps.mjs";
import { eventually } from "../user.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 12);
const RULES = [
  { base: "erase" },
  { base: "chennai" },
  { base: "erase", joker_upcard: "meld" },
  { base: "erase", opener: "pure-sequence", line_limit: 4 },
];

function randomFrom(seed) {
  let drawn = 0;
  const below = (count) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() % count;
  const pick = (items) => items[below(items.length)];
  const pull = (items, count) => Array.from({ length: count }, () => items.splice(below(items.length), 1)[0]);
  return { below, pick, pull };
}

/** The cards are of few ranks, so that melds and takes are common. */
function positionFrom({ below, pick, pull }) {
  const pack = ["JK", ..."5 6 7 8 9 10 J".split(" ").flatMap((rank) => [..."SHCD"].map((suit) => rank + suit))];
  const isUpcardWild = below(3) === 0;
  const melds = below(2) ? [["2H", "3H", "4H"]] : [];
  return {
    rules: pick(RULES),
    hand: pull(pack, 6),
    line: [...(isUpcardWild ? ["JK"] : []), ...pull(pack, 3)],
    melds,
    isUpcardWild,
  };
}

function linkOf({ rules: { base, ...set }, hand, line, melds, isUpcardWild }) {
  const options = Object.entries(set).map(([name, value]) => `&set.${name}=${value}`);
  const cards = `hand=${hand.join("-")}&line=${line.join("-")}&under=KS&melds=${melds.flat().join("-")}`;
  return `#dispute?rules=${base}&players=2${options.join("")}&${cards}${isUpcardWild ? "&upcard=yes" : ""}&v=1`;
}

function recordOf({ rules, hand, line, melds, isUpcardWild }) {
  const state = { next: "North", hands: { North: hand }, melds: { North: melds }, line, under: "KS" };
  return JSON.stringify({ rules, players: ["North", "South"], state: { ...state, upcard_in_line: isUpcardWild } });
}

/** Half are takes that the solver knows to be legal, and the rest are made at random. */
function moveFrom(random, position) {
  const { below, pick, pull } = random;
  const { hand, line } = position;
  const legal = commandLine("moves", recordOf(position)).takes.filter(
    ({ move }) => !move.table && !move.add && move.discard,
  );
  if (legal.length > 0 && below(2)) {
    const { take, meld = [], discard } = pick(legal).move;
    return { take, melds: meld.map((cards) => cards.split(" ").map((card) => card.split("=")[0])), added: [], discard };
  }
  const take = position.isUpcardWild && below(2) ? line.length : below(line.length + 1);
  const [deepest, ...above] = line.slice(line.length - take);
  const held = [...hand, ...above];
  const melds = below(2) ? [[...(deepest ? [deepest] : []), ...pull(held, deepest ? 2 : 3)]] : [];
  return {
    take,
    melds,
    added: position.melds.length > 0 && below(3) === 0 ? pull(held, 1) : [],
    discard: pull(held, 1)[0],
  };
}

async function assertSame(user, position, turn, partial) {
  const report = commandLine(
    "check",
    recordOf(position),
    "--move",
    JSON.stringify(turn),
    ...(partial ? ["--partial"] : []),
  );
  const words = report.verdict === "legal" ? `✓ Legal${partial ? " so far" : ""}` : "✗ Illegal";
  const expected = [words, ...report.errors.map(({ rule }) => `Rule ${rule}`)].join(" ");
  await eventually(async () => {
    const shown = await user.read(".verdict-heading, .finding .notice.bad .gist > .rule-link");
    assert.equal(shown, expected, `${linkOf(position)} ${JSON.stringify(turn)}: "${shown}" is not "${expected}"`);
  });
  return report.verdict;
}

export default {
  async "moves that are tapped out get the command line's ruling, begun and whole"(user) {
    const verdicts = new Set();
    await user.visit();
    for (let seed = 1; seed <= ROUNDS; seed++) {
      const random = randomFrom(seed);
      const position = positionFrom(random);
      const { take, melds, added, discard } = moveFrom(random, position);
      await user.run(`location.hash = "${linkOf(position)}"`);
      await user.tap("Judge a move");
      const source = take > 0 ? { take } : { draw: "stock" };
      const deepest = position.line[position.line.length - take];
      if (take > 0) {
        await user.tapAt(`.source .slot:nth-child(${position.line.length - take + 1}) button`);
        verdicts.add(`begun ${await assertSame(user, position, source, true)}`);
      }
      // The site offers the deepest card as the start of a meld, so that meld is finished first.
      const offered = melds.find((meld) => meld.includes(deepest));
      if (offered) await user.cards(".loose", offered.toSpliced(offered.indexOf(deepest), 1).join(" "));
      const others = melds.filter((meld) => meld !== offered);
      for (const meld of others) {
        await user.tapIn(".tray", "New meld");
        await user.cards(".loose", meld.join(" "));
      }
      if (added.length > 0) {
        await user.tap("Meld 1");
        await user.cards(".loose", added[0]);
      }
      await user.tapIn(".tray", "Discard");
      await user.cards(".loose", discard);
      const add = added.map((cards) => ({ cards, to: 1 }));
      const turn = { ...source, meld: offered ? [offered, ...others] : others, add, discard };
      verdicts.add(`whole ${await assertSame(user, position, turn, false)}`);
    }
    assert.deepEqual([...verdicts].sort(), ["begun illegal", "begun legal", "whole illegal", "whole legal"]);
  },
};

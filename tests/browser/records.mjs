// The records that the tests replay.

export const MARKUP = "</script><b>";
const SIX = ["Wolfeschlegelsteinhausenbergerdorff".repeat(2), "عبد الرحمن", "שרה", "Meena", "Олег", "Ravi"];
export const LONG_LINE = ["S", "H", "D", "C", "S", "H"].flatMap((suit) => "2 3 4 5 6 7 8 9 10 J".split(" ").map((rank) => rank + suit));

// The dealer lays the whole hand down at once, which ends a game in one turn.
const sweep = (dealer) => `
  - dealer: ${dealer}
    deal:
      hands: {${dealer}: 2H 3H 4H 5H 2S 3S 4S 2D 3D 4D 2C 3C 4C}
      upcard: KD
    turns:
      - {meld: [2H 3H 4H 5H, 2S 3S 4S, 2D 3D 4D, 2C 3C 4C]}`;

const dispute = (move) => `
players: [North, South]
state: {next: North, hands: {North: KS AS 2S 9C}, melds: {North: [4H 5H 6H]}, line: 6D}
move: ${move}`;

export const RECORDS = {
  game: `
players: [North, South]
state:
  next: North
  hands: {North: 8D 10D KS KD JK 3C 5S 7H, South: 5}
  line: 6H QH 9D
turns:
  - {player: North, take: 1, meld: [8D 9D 10D], discard: 3C}
  - {player: South, draw: stock, discard: JD}
  - {player: North, draw: 2C, meld: [KS KD JK=KC], discard: 5S}`,

  fault: `
rules: chennai
players: [North, South]
state:
  next: South
  under: 2S
  hands: {North: 8D 10D 6S 6C 3C, South: 9D 4C 7S}
  line: 6H QH JD KS
turns:
  - {player: South, draw: AH, discard: 9D}
  - {player: North, take: 5, meld: [8D 9D 10D JD, 6H 6S 6C], discard: KS}`,

  impossible: `
players: [North, South]
state: {next: North, hands: {North: 8D 8D 8D}, line: 6H}`,

  scores: `
rules: chennai
players: [North, South]
state:
  next: North
  under: KS
  stock: 0
  hands: {North: 2C, South: QC}
  melds: {North: [7D 8D JK, AH 2H 3H 4H 5H, 2S 3S 4S]}`,

  match: `
players: [North, South]
games:${sweep("North")}${sweep("South")}${sweep("North")}`,

  markup: `
players: ["${MARKUP}Ann", South]
state:
  next: "${MARKUP}Ann"
  hands: {"${MARKUP}Ann": 8D 3C}
  line: 6H
turns:
  - {draw: 2C, discard: 3C, note: "${MARKUP}disputed"}`,

  six: `
players: [${SIX.join(", ")}]
state:
  next: ${SIX[0]}
  hands: {${SIX[0]}: QS KS AS QH KH AH QD KD AD QC KC AC JK, Meena: 13}
  line: ${LONG_LINE.join(" ")}
turns:
  - {draw: 2C, meld: [QS KS AS], discard: 2C}`,

  claimed: `
players: [North, South]
rules: {wins: 1}
games:
  - state: {next: North, stock: 1, hands: {North: 3, South: 4}, line: 6H}
    turns: [{draw: stock, discard: 3C}]
    result: {winner: South}`,

  noShowdown: `
players: [North, South]
state: {next: North, stock: 0, hands: {North: KH KS KD, South: 2C}}`,

  badMeld: dispute("{draw: 2C, meld: [KS AS 2S], discard: 2C}"),
  badAddition: dispute("{draw: 2C, add: [{cards: KS, to: 1}], discard: 2C}"),
  badDiscard: dispute("{draw: 2C, discard: QD}"),
  noDiscard: dispute("{draw: 2C}"),
  noDraw: dispute("{discard: KS}"),

  voidDeal: `
players: [North, East, South]
dealer: North
deal:
  hands: {East: 7H 7H 2S 2S 3S 4S 2D 3D 4D 2C 3C 4C KC}
  upcard: KD`,

  claimedVoid: `
players: [North, East, South]
dealer: North
deal: {upcard: KD}
result: {outcome: redeal}`,

  wrongDealer: `
players: [North, South]
games:${sweep("North")}${sweep("North")}`,

  falseClaim: `
players: [North, South]
result: {winner: South}
games:${sweep("North")}${sweep("South")}`,

  wonMatch: `
rules: {wins: 2}
players: [North, South]
games:${sweep("North")}${sweep("South")}${sweep("North")}`,

  cardNames: `
players: [JD, "a \`b\` c"]
state: {next: JD, hands: {JD: 8D 3C}, line: 6H}
turns:
  - {draw: 2C, discard: 3C}
  - {draw: 2H, discard: 2H}`,

  // Three cards go round between the stock and the line.
  endless: `
rules: {line_limit: 1}
players: [North, South]
state: {next: North, hands: {North: 8D}, line: 4H, stock: {top: QH 2C, count: 2}}
turns:
${["QH", "2C", "4H"].map((card) => `  - draw ${card}, discard ${card}\n`).join("").repeat(7000)}`,
};

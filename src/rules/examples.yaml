# The examples that `vazhushal rules` shows. Each is headed by its rule, `legal` or its code, and a caption.
--- # D1 legal: three players, so two decks
players: [North, East, South]
dealer: North
deal: {upcard: 9D}
--- # D1 player-count: one player alone
players: [North]
dealer: North
deal: {upcard: 9D}
--- # D1 pack-too-small: four players and one deck
rules: {base: erase, decks: 1}
players: [North, East, South, West]
dealer: North
deal: {upcard: 9D}
--- # D2 legal: thirteen cards
players: [North, South]
dealer: North
deal: {upcard: 9D, hands: {North: AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS}}
--- # D2 hand-size: twelve cards
players: [North, South]
dealer: North
deal: {upcard: 9D, hands: {North: AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS}}
--- # D3 legal: two decks hold the 4H twice
players: [North, East, South]
state: {next: North, hands: {North: 4H 3C}, line: 4H}
--- # D3 too-many-copies: one deck does not
players: [North, South]
state: {next: North, hands: {North: 4H 3C}, line: 4H}
--- # D3 too-many-cards: 66 cards from a pack of 54
players: [North, South]
state: {next: North, hands: {North: 13, South: 13}, stock: 40}
--- # D4 legal: the upcard may be taken on the first turn
players: [North, South]
dealer: North
deal: {upcard: 9D, under: 2S}
move: {take: 9D, meld: [8D 9D 10D], discard: 3C}
--- # D4 take-too-many: the line starts with that card alone
players: [North, South]
dealer: North
deal: {upcard: 9D, under: 2S}
move: {take: 2, meld: [8D 9D 10D], discard: 3C}
--- # D5 legal: a black 8 under the stock makes the 8H wild
rules: chennai
players: [North, South]
state: {next: North, under: 8S, hands: {North: 8H 9D 10D 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [8H 9D 10D], discard: 3C}
--- # D5 meld-invalid: but not the 8C
rules: chennai
players: [North, South]
state: {next: North, under: 8S, hands: {North: 8C 9D 10D 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [8C 9D 10D], discard: 3C}
--- # D6 legal: East has a double, so the deal is void
players: [North, East, South]
dealer: North
deal: {upcard: 9D, hands: {East: AS AS 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS}}
result: {outcome: redeal}
--- # D6 redeal-required: playing on regardless
players: [North, East, South]
dealer: North
deal: {upcard: 9D, hands: {East: AS AS 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS}}
turns: [{draw: 2C, discard: 2C}]
--- # D7 legal: the deal after another card was turned
rules: {base: erase, joker_upcard: redraw}
players: [North, South]
dealer: North
deal:
  upcard: 9D
  hands:
    North: AS 3S 5S 7S 9S JS 2H 4H 6H 8H 10H QH AD
    South: 2S 4S 6S 8S 10S QS AH 3H 5H 7H 9H JH 2D
--- # D7 upcard-not-redrawn: the joker was left lying
rules: {base: erase, joker_upcard: redraw}
players: [North, South]
dealer: North
deal:
  upcard: JK
  hands:
    North: AS 3S 5S 7S 9S JS 2H 4H 6H 8H 10H QH AD
    South: 2S 4S 6S 8S 10S QS AH 3H 5H 7H 9H JH 2D
--- # M1 legal: three cards
players: [North, South]
state: {next: North, hands: {North: 7S 8S 9S 3C}}
move: {draw: 9C, meld: [7S 8S 9S], discard: 3C}
--- # M1 meld-too-short: two cards
players: [North, South]
state: {next: North, hands: {North: 7S 8S 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [7S 8S], discard: 3C}
--- # M2 legal: an ace low and an ace high
players: [North, South]
state: {next: North, hands: {North: AS 2S 3S QH KH AH 3C}}
move: {draw: 9C, meld: [AS 2S 3S, QH KH AH], discard: 3C}
--- # M2 meld-invalid: turning the corner
players: [North, South]
state: {next: North, hands: {North: KS AS 2S 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [KS AS 2S], discard: 3C}
--- # M3 legal: two jokers and a card
players: [North, South]
state: {next: North, hands: {North: JK JK 8D 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [JK JK 8D], discard: 3C}
--- # M3 meld-only-jokers: three jokers
players: [North, East, South]
state: {next: North, hands: {North: JK JK JK 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [JK JK JK], discard: 3C}
--- # M4 legal: a joker pinned to the 9S
players: [North, South]
state: {next: North, hands: {North: 7S 8S JK 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [7S 8S JK=9S], discard: 3C}
--- # M4 pin-invalid: the 2D is not wild
players: [North, South]
state: {next: North, hands: {North: 7S 8S 2D 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [7S 8S 2D=9S], discard: 3C}
--- # M5 legal: a clean set opens, and a joker may follow at once
players: [North, South]
state: {next: North, hands: {North: 5S 5H 5C 9D JK JD 3C}}
move: {draw: 9C, meld: [5S 5H 5C, 9D JK JD], discard: 3C}
--- # M5 opener-required: a first meld with a joker
players: [North, South]
state: {next: North, hands: {North: 9D JK JD 3C}}
move: {draw: 9C, meld: [9D JK JD], discard: 3C}
--- # M6 legal: a joker makes a different meld
players: [North, East, South]
state: {next: North, hands: {North: 4H 5H JK 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [4H 5H JK], discard: 3C}
--- # M6 meld-duplicate: the same sequence twice
players: [North, East, South]
state: {next: North, hands: {North: 4H 5H 6H 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, meld: [4H 5H 6H], discard: 3C}
--- # M7 legal: adding to one's own meld
players: [North, South]
state: {next: North, hands: {North: 7H 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, add: 7H, discard: 3C}
--- # M7 meld-not-yours: adding to South's
players: [North, South]
state: {next: North, hands: {North: 10D 3C}, melds: {North: [4H 5H 6H], South: [7D 8D 9D]}}
move: {draw: 9C, add: 10D, discard: 3C}
--- # M7 no-such-meld: adding to a meld that is not there
players: [North, South]
state: {next: North, hands: {North: 7H 3C}, melds: {North: [4H 5H 6H]}}
move: {draw: 9C, add: {cards: 7H, to: 2}, discard: 3C}
--- # M8 legal: freeing a joker for a new meld
players: [North, South]
state: {next: North, hands: {North: 9S QD KD 3C}, melds: {North: [4H 5H 6H, 7S 8S JK]}}
move: {draw: 9C, table: [4H 5H 6H, 7S 8S 9S, QD KD JK], discard: 3C}
--- # M8 rearrange-without-play: splitting a meld with nothing played
players: [North, South]
state: {next: North, hands: {North: 3C}, melds: {North: [4H 5H 6H 7H 8H 9H]}}
move: {draw: 9C, table: [4H 5H 6H, 7H 8H 9H], discard: 3C}
--- # M8 melded-card-removed: the freed joker goes back to the hand
players: [North, South]
state: {next: North, hands: {North: 9S 3C}, melds: {North: [4H 5H 6H, 7S 8S JK]}}
move: {draw: 9C, table: [4H 5H 6H, 7S 8S 9S], discard: 3C}
--- # T1 legal: North, then South
players: [North, South]
state: {next: North, hands: {North: 3C, South: 4D}}
turns: [{player: North, draw: KH, discard: 3C}, {player: South, draw: QH, discard: 4D}]
--- # T1 out-of-turn: South plays in North's turn
players: [North, South]
state: {next: North, hands: {North: 3C, South: 4D}}
move: {player: South, draw: KH, discard: 4D}
--- # T1 game-over: a turn after North went out
players: [North, South]
state: {next: North, hands: {North: 7H}, melds: {North: [4H 5H 6H]}}
turns: [{draw: KC, add: 7H, discard: KC}, {draw: QC, discard: QC}]
--- # T2 legal: drawing the top card
players: [North, South]
state: {next: North, hands: {North: 3C}, stock: 9C KH}
move: {draw: 9C, discard: 3C}
--- # T2 draw-required: neither drawing nor taking
players: [North, South]
state: {next: North, hands: {North: 3C 4D}}
move: {discard: 3C}
--- # T2 draw-and-take: doing both
players: [North, South]
state: {next: North, hands: {North: 4H 5H 3C}, line: 6H}
move: {draw: 9C, take: 1, meld: [4H 5H 6H], discard: 3C}
--- # T2 draw-mismatch: drawing a card that is not on top
players: [North, South]
state: {next: North, hands: {North: 3C}, stock: 9C KH}
move: {draw: KH, discard: 3C}
--- # T2 take-mismatch: picking a card out of the middle
players: [North, South]
state: {next: North, hands: {North: 4H 5H 3C}, line: 6H KS}
move: {take: 6H, meld: [4H 5H 6H], discard: 3C}
--- # T2 take-too-many: taking more than the line holds
players: [North, South]
state: {next: North, hands: {North: 4H 5H 3C}, line: 6H}
move: {take: 2, meld: [4H 5H 6H], discard: 3C}
--- # T2 take-not-allowed: taking under erase-literal
rules: erase-literal
players: [North, South]
state: {next: North, hands: {North: 4H 5H 3C}, line: 6H}
move: {take: 1, meld: [4H 5H 6H], discard: 3C}
--- # T3 legal: bury, then draw
rules: erase-literal
players: [North, South]
state: {next: North, hands: {North: 3C 4D 8S}}
move: {bury: 4D, draw: 9C, discard: 3C}
--- # T3 bury-required: no burial under erase-literal
rules: erase-literal
players: [North, South]
state: {next: North, hands: {North: 3C 4D 8S}}
move: {draw: 9C, discard: 3C}
--- # T3 bury-not-allowed: a burial under erase
players: [North, South]
state: {next: North, hands: {North: 3C 4D 8S}}
move: {bury: 4D, draw: 9C, discard: 3C}
--- # T4 legal: melding the card just drawn
players: [North, South]
state: {next: North, hands: {North: 7C 8C 3C KD}}
move: {draw: 9C, meld: [7C 8C 9C], discard: 3C}
--- # T4 card-not-held: one card in two melds
players: [North, South]
state: {next: North, hands: {North: 7D 8D 9D 10D JD 3C}}
move: {draw: 9C, meld: [7D 8D 9D, 9D 10D JD], discard: 3C}
--- # T5 legal: the deepest card makes a new sequence
players: [North, South]
state: {next: North, hands: {North: 4D 6D 3C}, line: JS 5D 7S 3H}
move: {take: 3, meld: [4D 5D 6D], discard: 3C}
--- # T5 deepest-not-melded: one card too deep
players: [North, South]
state: {next: North, hands: {North: 4D 6D 3C}, line: JS 5D 7S 3H}
move: {take: 4, meld: [4D 5D 6D], discard: 3C}
--- # T5 deepest-not-in-new-meld: taking a card only to add it
players: [North, South]
state: {next: North, hands: {North: 3C 9C}, melds: {North: [4H 5H 6H]}, line: 7H}
move: {take: 1, add: 7H, discard: 3C}
--- # T6 legal: the deepest card is in the pure sequence
rules: chennai
players: [North, South]
state: {next: North, under: 2S, hands: {North: 8D 10D 6S 6C 3C}, line: 6H QH JD KS 9D}
move: {take: 3, meld: [8D 9D 10D JD], discard: KS}
--- # T6 take-before-opening: the sixes lie beyond the pure sequence
rules: chennai
players: [North, South]
state: {next: North, under: 2S, hands: {North: 8D 10D 6S 6C 3C}, line: 6H QH JD KS 9D}
move: {take: 5, meld: [8D 9D 10D JD, 6H 6S 6C], discard: KS}
--- # T7 legal: a player who has melded keeps the wild upcard
players: [North, South]
state: {next: North, hands: {North: 3C}, melds: {North: [4H 5H 6H]}, line: JK 9D KS, upcard_in_line: true}
move: {take: 3, discard: 3C}
--- # T7 deepest-not-melded: but not a joker that was discarded
players: [North, South]
state: {next: North, hands: {North: 3C}, melds: {North: [4H 5H 6H]}, line: JK 9D KS}
move: {take: 3, discard: 3C}
--- # T8 legal: discarding the card just drawn
players: [North, South]
state: {next: North, hands: {North: 3C 4D}}
move: {draw: KH, discard: KH}
--- # T8 line-too-long: a line past its limit
rules: {base: erase, line_limit: 2}
players: [North, South]
state: {next: North, hands: {North: 4}, line: 2C 9H KS}
--- # T8 discard-required: no discard
players: [North, South]
state: {next: North, hands: {North: 3C 4D}}
move: {draw: KH}
--- # E1 legal: erase lets the whole hand be laid down
players: [North, South]
state: {next: North, hands: {North: 7H}, melds: {North: [4H 5H 6H]}}
move: {draw: 8H, add: 7H 8H}
--- # E1 discard-required: chennai wants the last card discarded
rules: chennai
players: [North, South]
state: {next: North, under: 2S, hands: {North: 7H}, melds: {North: [4H 5H 6H]}}
move: {draw: 8H, add: 7H 8H}
--- # E2 legal: melding in the showdown
players: [North, South]
state: {next: North, stock: 0, hands: {North: 7D 8D JK 2C, South: QC}, melds: {North: [4H 5H 6H]}}
showdown: [{player: North, meld: [7D 8D JK], left: 2C}]
--- # E2 showdown-too-early: three cards are still to be drawn
players: [North, South]
state: {next: North, stock: 3, hands: {North: 7D 8D JK 2C, South: QC}, melds: {North: [4H 5H 6H]}}
showdown: [{player: North, meld: [7D 8D JK], left: 2C}]
--- # E2 hand-mismatch: showing the wrong cards
players: [North, South]
state: {next: North, stock: 0, hands: {North: 7D 8D JK 2C, South: QC}, melds: {North: [4H 5H 6H]}}
showdown: [{player: South, left: 2D}]
--- # E3 legal: 15 and 24 on the table, less 2 in the hand
players: [North, South]
state: {next: North, stock: 0, hands: {North: 7D 8D JK 2C, South: QC}, melds: {North: [4H 5H 6H]}}
showdown: [{player: North, meld: [7D 8D JK], left: 2C}]
result: {scores: {North: 37, South: -10}}
--- # E3 result-mismatch: counting the joker as nothing
players: [North, South]
state: {next: North, stock: 0, hands: {North: 7D 8D JK 2C, South: QC}, melds: {North: [4H 5H 6H]}}
showdown: [{player: North, meld: [7D 8D JK], left: 2C}]
result: {scores: {North: 28, South: -10}}
--- # E4 legal: the right winner claimed
players: [North, South]
state: {next: North, stock: 0, hands: {North: AS, South: 2D}}
result: {winner: South}
--- # E4 result-mismatch: the wrong one
players: [North, South]
state: {next: North, stock: 0, hands: {North: AS, South: 2D}}
result: {winner: North}
--- # E5 legal: the deal passes to South
players: [North, South]
games:
  - {dealer: North, deal: {upcard: 9D}, turns: [{meld: [AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS]}]}
  - {dealer: South, deal: {upcard: 4C}}
--- # E5 wrong-dealer: North deals twice
players: [North, South]
games:
  - {dealer: North, deal: {upcard: 9D}, turns: [{meld: [AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS]}]}
  - {dealer: North, deal: {upcard: 4C}}
--- # E5 game-unfinished: a game left unfinished
players: [North, South]
games:
  - {dealer: North, deal: {upcard: 9D}}
  - {deal: {upcard: 4C}}
--- # E5 match-over: a game after the match is won
rules: {base: erase, wins: 1}
players: [North, South]
games:
  - {dealer: North, deal: {upcard: 9D}, turns: [{meld: [AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS]}]}
  - {deal: {upcard: 4C}}
--- # H1 legal: a hidden hand plays
players: [North, South]
state: {next: North, hands: {North: 4}}
move: {draw: stock, meld: [4H 5H 6H], discard: 3C}
--- # H1 too-many-copies: but not a card that lies in the line
players: [North, South]
state: {next: North, hands: {North: 4}, line: 5H}
move: {draw: stock, meld: [4H 5H 6H], discard: 3C}
--- # H1 take-before-opening: the second 5H that a take needed turns up elsewhere
rules: chennai
players: [North, East, South]
dealer: South
deal: {upcard: KS, under: 2S}
turns: [5h, 3c, "w3, kshd, 456h, 3c", 5h]
--- # H2 legal: a redeal claimed on hidden hands
players: [North, East, South]
dealer: North
deal: {upcard: 9D}
result: {outcome: redeal}
--- # H2 result-mismatch: one deck has no doubles
players: [North, South]
dealer: North
deal: {upcard: 9D}
result: {outcome: redeal}
--- # H3 legal: a winner that some hidden cards give
players: [North, South]
state: {next: North, stock: 0, hands: {North: AS, South: 2}}
result: {winner: North}
--- # H3 result-mismatch: a winner that none do
players: [North, South]
state: {next: North, stock: 0, hands: {North: AS, South: 2}, melds: {North: [JH QH KH]}}
result: {winner: South}
--- # A1 legal: a take that the table let stand
players: [North, South]
state: {next: North, hands: {North: 2C 5H 9S}, line: KD}
turns: ["w1, 2c, stands"]
--- # A1 card-not-held: a card that is not there cannot be moved
players: [North, South]
state: {next: North, hands: {North: 2C 5H 9S}, stock: KD 3C}
turns: ["draw, 8h, stands"]
--- # A2 legal: play goes on from the table as it lies
players: [North, South]
dealer: North
deal: {upcard: 9D}
turns: [2c, {now: {next: North, line: 9D 2C 7S}}, 4h]
--- # A2 too-many-copies: a table that cannot be
players: [North, South]
dealer: North
deal: {upcard: 9D}
turns: [2c, {now: {next: North, line: 9D 2C 9D}}]
--- # A3 legal: the last player left wins
players: [North, South]
dealer: North
deal: {upcard: 9D}
turns: [2c, South resigns]
result: {outcome: resigned, winner: North}
--- # A3 out-of-turn: a player who has left plays no more
players: [North, East, South]
dealer: North
deal: {upcard: 9D}
turns: [2c, East resigns, {player: East, draw: stock, discard: 4H}]
--- # A4 legal: a penalty decides a stock-out
players: [North, South]
state: {next: North, stock: 0, hands: {North: 2C, South: 9S}}
turns: ["North: penalty 10"]
result: {winner: South, scores: {North: -12, South: -9}}
--- # A4 result-mismatch: a score that leaves the penalty out
players: [North, South]
state: {next: North, stock: 0, hands: {North: 2C, South: 9S}}
turns: ["North: penalty 10"]
result: {scores: {North: -2, South: -9}}

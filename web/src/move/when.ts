import { label } from "../rules/chosen";

interface When {
  game?: number | null;
  turn?: number | null;
}

/** "Game 2, turn 8", or as much of it as applies. */
export function whenOf({ game, turn }: When): string | null {
  const parts = [game && `game ${game}`, turn && `turn ${turn}`].filter(Boolean);
  return parts.length > 0 ? label(parts.join(", ")) : null;
}

/** The replay's link to a turn, or else to the game's end. */
export function stepOf({ game, turn }: When): string {
  return `#${game ? `game=${game}&` : ""}${turn ? `turn=${turn}` : "end"}`;
}

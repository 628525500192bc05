import { decidingSeat, distinctGames } from "../runner/tally/figures.js";
import { gamesOf, type Tally } from "../runner/tally/tally.js";
import { areRepeats } from "../stats/distinct.js";
import { counted, grouped } from "../util/text.js";

export function repeatsCaution(distinct: number, games: number): string | undefined {
  if (!areRepeats(distinct, games)) return undefined;
  return `only ${counted(distinct, "distinct game")} in ${grouped(games)}, and repeats are no evidence; set "randomOpening" to vary them`;
}

/** The first few, and how many more there are. */
export function firstFew(lines: readonly string[], most: number, what: string): string[] {
  return lines.length <= most
    ? [...lines]
    : [...lines.slice(0, most), `… and ${grouped(lines.length - most)} more ${what}.`];
}

/** Why a score says nothing, if it doesn't. */
export function doubtAbout(tally: Tally): string | undefined {
  const seat = decidingSeat(tally);
  return (
    repeatsCaution(distinctGames(tally), gamesOf(tally)) ??
    (seat && `seat ${seat} wins nearly every game, whoever has it`)
  );
}

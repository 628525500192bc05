import type { Game } from "../../contract/game.js";
import { validate, type Checked, refused } from "./validate.js";

/** A loadout as its game takes it; the default one where none is written. */
export function checkLoadout(game: Game, written: unknown, rules: unknown): Checked<unknown> {
  if (!game.loadout) return written === undefined ? { problems: [] } : refused(`${game.name} has no loadouts`);
  const usual = (): unknown => (game.loadout?.safeParse(undefined).success ? undefined : {});
  const { value, problems } = validate(game.loadout, written ?? usual());
  return { value, problems: problems.length > 0 ? problems : (game.reviewLoadout?.(value, rules) ?? []) };
}

import type { Game, Problem } from "../../contract/game.js";
import { validate } from "./validate.js";

/** A loadout as its game takes it; the default one where none is written. */
export function checkLoadout(game: Game, written: unknown, rules: unknown): { value: unknown; problems: Problem[] } {
  if (!game.loadout)
    return {
      value: undefined,
      problems: written === undefined ? [] : [{ path: [], message: `${game.name} has no loadouts` }],
    };
  const { value, problems } = validate(
    game.loadout,
    written ?? (game.loadout.safeParse(undefined).success ? undefined : {}),
  );
  return { value, problems: problems.length > 0 ? problems : (game.reviewLoadout?.(value, rules) ?? []) };
}

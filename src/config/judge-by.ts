import type { Game, Problem } from "../contract/game.js";
import type { ParsedConfig } from "./schema/config.js";

interface Asked {
  readonly config: Pick<ParsedConfig, "judgeBy">;
  readonly game: Game;
}

/** Nothing where neither the config nor the game says. A study then goes by wins, unless the seat decides them. */
export const judgeByOf = ({ config, game }: Asked): Game["judgeBy"] => config.judgeBy ?? game.judgeBy;

export function judgeByProblems({ config, game }: Asked): Problem[] {
  if (config.judgeBy !== "margin" || game.points !== undefined) return [];
  const message = `${game.name} has no points, and so no margin; let the game name one of its metrics as "points"`;
  return [{ path: ["judgeBy"], message }];
}

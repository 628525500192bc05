import type { Shortcuts } from "../../contract/game.js";
import { type Rng, Stream } from "../../contract/rng.js";
import { ROLLED } from "../../contract/state.js";
import { compile, type CompiledRules } from "./rules/compiled.js";
import type { LanesLoadout } from "./rules/loadout.js";
import type { Luck } from "./rules/round.js";
import type { LanesRules } from "./rules/schema.js";
import { outfitOf, sidesOf } from "./rules/setup.js";
import type { Side } from "./rules/side.js";
import { LanesState } from "./state.js";

/** A real game whose battles may roll dice. Its copies are plain states, so no agent can learn a coming roll. */
class RollingState extends LanesState implements Luck {
  [ROLLED] = 0;

  constructor(
    compiled: CompiledRules,
    first: Side,
    second: Side,
    private seed: number,
  ) {
    super(compiled, first, second);
  }

  override get luck(): Luck {
    return this;
  }

  forLane(round: number, lane: number): Rng {
    this[ROLLED] = this.seed;
    return new Stream(this.seed, round, lane);
  }

  reseed(seed: number): void {
    this.seed = seed;
  }
}

/** It reads the seed only where it deals decks or may roll dice. */
export function newGame(
  rules: LanesRules,
  setup?: { readonly loadouts: readonly (LanesLoadout | undefined)[]; readonly seed?: number },
): LanesState {
  const compiled = compile(rules);
  const seed = compiled.dealt > 0 || compiled.isLucky ? (setup?.seed ?? 0) : 0;
  const [first, second] = sidesOf(
    compiled,
    outfitOf(compiled, setup?.loadouts[0], seed, 0),
    outfitOf(compiled, setup?.loadouts[1], seed, 1),
  );
  return compiled.isLucky ? new RollingState(compiled, first, second, seed) : new LanesState(compiled, first, second);
}

export const shortcuts: Shortcuts<LanesState> = {
  trusted: true,
  alwaysHasChoices: true,
  isLegal: (state, move: number) => state.isLegal(move),
  permit: (state, seat) => state.side(seat).permitAll(),
};

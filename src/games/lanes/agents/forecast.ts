import { otherSeat } from "../../../contract/state.js";
import { has } from "../../../util/small-set.js";
import type { Trials } from "../battle/trials.js";
import type { CompiledRules } from "../rules/compiled.js";
import type { Formation } from "../rules/formation.js";
import type { Grid } from "../rules/grid.js";
import type { LaneSet } from "../rules/spot.js";
import type { LanesState } from "../state.js";

/** A lane won now earns a bonus only if it is won again, so that counts in part. */
const NEXT_ROUND_SHARE = 0.5;
const MARGIN = 0.01;

/** The lead in points that the mover's grid can expect from the coming battle, over some grids of the opponent. */
export class Forecast {
  private readonly compiled: CompiledRules;
  private readonly trials: Trials;
  private readonly enemies: Map<Formation, number>[];
  private readonly known: Map<Formation, number>[];
  private readonly held: LaneSet;
  private readonly threatened: LaneSet;
  private readonly future: number;

  constructor(view: LanesState, grids: readonly Grid[]) {
    const { compiled } = view;
    this.compiled = compiled;
    this.trials = view.side(view.toMove).trials;
    this.held = view.side(view.toMove).held;
    this.threatened = view.side(otherSeat(view.toMove)).held;
    this.future = view.round < compiled.rounds ? NEXT_ROUND_SHARE : 0;
    this.known = Array.from({ length: compiled.lanes }, () => new Map<Formation, number>());
    this.enemies = this.known.map((_, lane) => {
      const shares = new Map<Formation, number>();
      for (const grid of grids)
        shares.set(grid.formationIn(lane), (shares.get(grid.formationIn(lane)) ?? 0) + 1 / grids.length);
      return shares;
    });
  }

  of(grid: Grid): number {
    let sum = 0;
    for (let lane = 0; lane < this.compiled.lanes; lane++) sum += this.inLane(lane, grid.formationIn(lane));
    return sum;
  }

  inLane(lane: number, formation: Formation): number {
    let value = this.known[lane].get(formation);
    if (value !== undefined) return value;
    const { breakthroughPoints, bonusPoints } = this.compiled;
    const own = Number(has(this.held, lane)) + this.future;
    const theirs = Number(has(this.threatened, lane)) + this.future;
    value = 0;
    for (const [enemy, share] of this.enemies[lane]) {
      const { winner, health, ownBonus, enemyBonus } = this.trials.outcome(formation, enemy);
      const bonuses = own * ownBonus - theirs * enemyBonus;
      value += share * ((breakthroughPoints * winner + bonusPoints * bonuses) / 1000 + MARGIN * health);
    }
    this.known[lane].set(formation, value);
    return value;
  }
}

import { otherSeat } from "../../../contract/state.js";
import { has } from "../../../util/small-set.js";
import { ENEMY_BONUS, HEALTH, OWN_BONUS, WINNER } from "../battle/outcomes.js";
import type { Queue } from "../battle/queue.js";
import type { CompiledRules } from "../rules/compiled.js";
import type { Grid } from "../rules/grid.js";
import type { LaneSet } from "../rules/move.js";
import type { LanesState } from "../state.js";

/** A lane won now earns a bonus only if it is won again, so that counts in part. */
const NEXT_ROUND_SHARE = 0.5;
const MARGIN = 0.01;

/** The lead in points that the mover's grid can expect from the coming battle, over some grids of the opponent. */
export class Forecast {
  private readonly compiled: CompiledRules;
  private readonly enemies: Map<Queue, number>[];
  private readonly known: Map<Queue, number>[];
  private readonly held: LaneSet;
  private readonly threatened: LaneSet;
  private readonly future: number;

  constructor(view: LanesState, grids: readonly Grid[]) {
    const { compiled } = view;
    this.compiled = compiled;
    this.held = view.side(view.toMove).held;
    this.threatened = view.side(otherSeat(view.toMove)).held;
    this.future = view.round < compiled.rounds ? NEXT_ROUND_SHARE : 0;
    this.known = Array.from({ length: compiled.lanes }, () => new Map<Queue, number>());
    this.enemies = this.known.map((_, lane) => {
      const shares = new Map<Queue, number>();
      for (const grid of grids)
        shares.set(
          compiled.formation(grid, lane),
          (shares.get(compiled.formation(grid, lane)) ?? 0) + 1 / grids.length,
        );
      return shares;
    });
  }

  of(grid: Grid): number {
    let sum = 0;
    for (let lane = 0; lane < this.compiled.lanes; lane++)
      sum += this.inLane(lane, this.compiled.formation(grid, lane));
    return sum;
  }

  inLane(lane: number, queue: Queue): number {
    let value = this.known[lane].get(queue);
    if (value !== undefined) return value;
    const { battles, breakthroughPoints, bonusPoints } = this.compiled;
    const own = Number(has(this.held, lane)) + this.future;
    const theirs = Number(has(this.threatened, lane)) + this.future;
    value = 0;
    for (const [enemy, share] of this.enemies[lane]) {
      const at = battles.outcome(queue, enemy);
      const { outcomes } = battles;
      const bonuses = own * outcomes[at + OWN_BONUS] - theirs * outcomes[at + ENEMY_BONUS];
      value +=
        share *
        ((breakthroughPoints * outcomes[at + WINNER] + bonusPoints * bonuses) / 1000 + MARGIN * outcomes[at + HEALTH]);
    }
    this.known[lane].set(queue, value);
    return value;
  }
}

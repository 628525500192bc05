import { winnerOf } from "../contract/seats.js";
import { type Move, movesOf, otherSeat, type Seat, type State, type Weights, after } from "../contract/state.js";
import { isDecided, valueOf, WIN, TIE } from "./evaluation.js";
import { isChance, outcomesOf } from "./luck.js";
import { AT_LEAST, AT_MOST, EXACT, Transpositions } from "./transpositions.js";

export const MAX_DEPTH = 64;

/** Beside evaluations, a possible win counts this many times the largest of them. */
const WIN_OVER_REACH = 4;

export type ValuedMove = Readonly<{ move: Move; value: number }>;

export interface Found {
  /** Best first. Only the values of those that tie for best are exact; the rest are at most that. */
  readonly moves: readonly ValuedMove[];
  readonly ties: number;
  readonly depth: number;
  readonly nodes: number;
}

/** Made on first use, and shared by the searches of a thread, which never overlap. */
let sharedTable: Transpositions | undefined;

/**
 * Alpha-beta with iterative deepening, for one of two seats. Depth counts moves, so a seat's second move in a row too. The luck
 * that follows a move belongs to it. Otherwise a line without luck would get a move more, and seem better for that.
 */
export class Search {
  private readonly table = (sharedTable ??= new Transpositions());
  /** The move that last cut the search short at each ply. */
  private readonly killers: (Move | undefined)[] = new Array<undefined>(MAX_DEPTH + 1).fill(undefined);
  private nodes = 0;
  private budget = Infinity;
  private reachedHorizon = false;
  /** The largest size of any evaluation so far, and what a win counts for where it is a matter of chance. */
  private reach = 0;
  private stake = 1;
  metChance = false;

  constructor(
    private readonly seat: Seat,
    private readonly weights: Weights,
  ) {}

  /** Depth 1 is always finished. An iteration that runs out of nodes is dropped. */
  run(root: State, maxDepth: number, maxNodes: number): Found {
    this.table.clear();
    let found: Found = { moves: movesOf(root).map((move) => ({ move, value: 0 })), ties: 0, depth: 0, nodes: 0 };
    for (let depth = 1; depth <= maxDepth; depth++) {
      this.reachedHorizon = false;
      const { stake } = this;
      this.stake = WIN_OVER_REACH * this.reach || 1;
      let best = -Infinity;
      const moves = found.moves.map(({ move }) => {
        // The window opens just below the best, so that a move as good gets its exact value.
        const alpha = best - 2 * Math.max(TIE, Math.abs(best) * 1e-15);
        const value = this.value(after(root, move), depth - 1, 1, alpha, Infinity);
        best = Math.max(best, value);
        return { move, value };
      });
      if (this.nodes > this.budget) {
        this.stake = stake;
        break;
      }
      if (this.metChance && this.reach > this.stake) {
        // A win counted for less than an evaluation that came up since, so this depth is searched again.
        this.table.clear();
        depth--;
        continue;
      }
      moves.sort((a, b) => b.value - a.value);
      found = { moves, ties: moves.filter(({ value }) => value >= best - TIE).length, depth, nodes: 0 };
      this.budget = maxNodes;
      if (!this.reachedHorizon || Math.abs(best) >= WIN - MAX_DEPTH || moves.length === 1) break;
    }
    return { ...found, nodes: this.nodes };
  }

  /** The chances that the game is won and lost within `depth` more moves, if both sides play as the last run found. */
  odds(state: State, depth: number, ply = 1): readonly [won: number, lost: number] {
    if (state.outcome) {
      const winner = winnerOf(state.outcome);
      return [Number(winner === this.seat), Number(winner === otherSeat(this.seat))];
    }
    this.budget = Infinity;
    if (isChance(state)) {
      const weighted = outcomesOf(state).map(({ next, chance }) => {
        if (!isChance(next)) return this.odds(next, depth, ply).map((each) => chance * each);
        return depth === 0 ? [0, 0] : this.odds(next, depth - 1, ply + 1).map((each) => chance * each);
      });
      const total = (end: number): number => weighted.reduce((sum, each) => sum + each[end], 0);
      return [total(0), total(1)];
    }
    if (depth === 0) return [0, 0];
    const next = movesOf(state).map((move) => after(state, move));
    const sign = state.toMove === this.seat ? 1 : -1;
    const values = next.map((each) => sign * this.value(each, depth - 1, ply + 1, -Infinity, Infinity));
    return this.odds(next[values.indexOf(Math.max(...values))], depth - 1, ply + 1);
  }

  /** The minimax value if it lies between `alpha` and `beta`; else a bound on that side. */
  private value(state: State, depth: number, ply: number, alpha: number, beta: number): number {
    if (state.outcome) return this.leaf(state, ply);
    if (state.toMove === "chance") return this.expectation(state, depth, ply);
    return depth > 0 ? this.branch(state, depth, ply, alpha, beta) : this.leaf(state, ply);
  }

  private leaf(state: State, ply: number): number {
    this.nodes++;
    const value = valueOf(state, this.seat, 2, this.weights, ply);
    if (state.outcome) return value;
    this.reachedHorizon = true;
    if (value > this.reach || -value > this.reach) this.reach = Math.abs(value);
    return value;
  }

  private branch(state: State, depth: number, ply: number, alpha: number, beta: number): number {
    if (++this.nodes > this.budget) return 0;

    const { table } = this;
    const key = Transpositions.keyOf(state);
    const slot = Transpositions.slotOf(key);
    const known = table.holds(slot, key);
    // A deeper result would be no worse, but would make the value depend on the order of the search.
    const horizon = (depth << 8) | ply;
    if (known && table.horizon(slot) === horizon) {
      const value = table.value(slot);
      const bound = table.bound(slot);
      if (bound === EXACT || (bound === AT_LEAST ? value >= beta : value <= alpha)) return value;
    }

    const moves = movesOf(state);
    const first =
      known && table.best(slot) < moves.length
        ? table.best(slot)
        : Math.max(0, moves.indexOf(this.killers[ply] as Move));
    const maximising = state.toMove === this.seat;
    let best = maximising ? -Infinity : Infinity;
    let bestAt = first;
    let low = alpha;
    let high = beta;
    for (let n = 0; n < moves.length && low < high; n++) {
      const i = n === 0 ? first : n <= first ? n - 1 : n;
      const value = this.value(after(state, moves[i]), depth - 1, ply + 1, low, high);
      if (maximising ? value <= best : value >= best) continue;
      best = value;
      bestAt = i;
      if (maximising && value > low) low = value;
      if (!maximising && value < high) high = value;
    }
    if (low >= high) this.killers[ply] = moves[bestAt];
    table.store(slot, key, best, horizon, best <= alpha ? AT_MOST : best >= beta ? AT_LEAST : EXACT, bestAt);
    return best;
  }

  /** A win's own value would drown every evaluation in a mean, so it counts as such only where it is certain. */
  private expectation(state: State, depth: number, ply: number): number {
    if (++this.nodes > this.budget) return 0;
    const { stake } = this;
    let mean = 0;
    let least = Infinity;
    let most = -Infinity;
    for (const { next, chance } of outcomesOf(state)) {
      // Luck that goes on beyond these outcomes counts as a move, so that the search ends.
      const cost = Number(isChance(next));
      const value =
        cost > depth ? this.leaf(next, ply) : this.value(next, depth - cost, ply + cost, -Infinity, Infinity);
      mean += chance * Math.max(-stake, Math.min(stake, value));
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    this.metChance = true;
    return isDecided(least) && least > 0 ? least : isDecided(most) && most < 0 ? most : mean;
  }
}

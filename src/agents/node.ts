import type { Rng } from "../contract/rng.js";
import type { Move, Seat } from "../contract/state.js";

/** A position, or all the positions that its mover can't tell apart, and how each move has fared from it. */
export class SearchNode {
  readonly visits: number[] = [];
  /** The mover's rewards, added up. */
  readonly rewards: number[] = [];
  /** For each move: n if the mover surely wins within n moves, −n if it surely loses, and 0 while that is open. */
  readonly proofs: number[] = [];
  /** Where nothing is hidden: the node after each move, by the chance moves that came between. */
  readonly children: (SearchNode | Map<string, SearchNode> | undefined)[] = [];
  total = 0;
  /** The place of the quickest sure win, or where all moves lose, of the slowest loss; else −1. */
  solution = -1;

  constructor(
    readonly seat: Seat,
    /** Those that have been tried come first. */
    readonly moves: Move[],
  ) {}

  /**
   * The place of the move to try next: any untried one, else by the upper confidence bound among those that may not lose.
   * Where rewards may lie further apart than `exploration` allows for, `isUnbounded` gives each move a least number of tries.
   */
  select(exploration: number, rng: Rng, isUnbounded: boolean): number {
    const { moves, visits, rewards, proofs } = this;
    const tried = visits.length;
    if (tried < moves.length) {
      const drawn = tried + rng.int(moves.length - tried);
      const move = moves[drawn];
      moves[drawn] = moves[tried];
      moves[tried] = move;
      rewards.push(0);
      proofs.push(0);
      this.children.push(undefined);
      return visits.push(0) - 1;
    }
    if (this.solution >= 0) return this.solution;
    const curiosity = exploration * Math.sqrt(Math.log(this.total + 1));
    const least = isUnbounded ? Math.sqrt(this.total / tried) : 0;
    let best = 0;
    for (let i = 0, highest = -Infinity; i < tried; i++) {
      if (visits[i] < least && proofs[i] >= 0) return i;
      const bound = rewards[i] / visits[i] + curiosity / Math.sqrt(visits[i]);
      if (bound <= highest || proofs[i] < 0) continue;
      highest = bound;
      best = i;
    }
    return best;
  }

  /** Takes a move's proof, and returns the position's own. */
  prove(choice: number, proof: number): number {
    const { proofs, moves } = this;
    proofs[choice] = proof;
    const best = proofs.reduce((at, each, i) => (worthOf(each) > worthOf(proofs[at]) ? i : at), 0);
    if (proofs[best] === 0 || (proofs[best] < 0 && proofs.length < moves.length)) return 0;
    this.solution = best;
    return proofs[best];
  }
}

/** Orders proofs: a quick win is best, and a quick loss worst. */
export const worthOf = (proof: number): number => (proof === 0 ? 0 : 1 / proof);

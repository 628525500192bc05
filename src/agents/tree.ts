import type { SearchHints } from "../contract/game.js";
import type { Rng } from "../contract/rng.js";
import { allSeats, moverTrouble, winnerOf } from "../contract/seats.js";
import { chanceMove, type Move, movesOf, type Seat, type State, reseeded } from "../contract/state.js";
import { SearchNode, worthOf } from "./node.js";
import { MOST_MOVES, type Playout } from "./playouts.js";
import type { Rewards } from "./rewards.js";

/**
 * Monte Carlo tree search from one view. Where something is hidden, each simulation draws the hidden facts anew,
 * and a seat's nodes are found by what that seat knows: so the opponent can't answer a move that it doesn't see.
 */
export class Tree {
  readonly root: SearchNode;
  private readonly byKnowledge: Map<number | string, SearchNode>[];
  private readonly path: SearchNode[] = [];
  private readonly choices: number[] = [];
  /** For each move of the root, how often it won on the spot. */
  private readonly instantWins: number[] = [];

  constructor(
    private readonly view: State,
    private readonly hidden: boolean,
    private readonly hints: Pick<SearchHints, "moves" | "settled"> & { readonly playout: Playout },
    private readonly exploration: number,
    private readonly rewards: Rewards,
  ) {
    this.byKnowledge = allSeats(rewards.seats).map(() => new Map<number | string, SearchNode>());
    this.root = this.nodeFor(view);
  }

  /** Whether more simulations could change nothing. */
  get isSolved(): boolean {
    const { solution, visits, moves } = this.root;
    return solution >= 0 && visits.length === moves.length;
  }

  /** The places of the root's moves, best first. Where something is hidden nothing is proven, but a win can be plain. */
  ranking(): number[] {
    const { visits, rewards, proofs } = this.root;
    const most = visits.reduce((a, b) => Math.max(a, b));
    const worth = proofs.map((proof, i) =>
      this.instantWins[i] === visits[i] && 2 * visits[i] >= most ? 1 : worthOf(proof),
    );
    return [...visits.keys()].sort((a, b) => worth[b] - worth[a] || visits[b] - visits[a] || rewards[b] - rewards[a]);
  }

  simulate(rng: Rng): void {
    const { view, hints, path, choices, rewards } = this;
    const state = reseeded(this.hidden && view.view ? view.view(this.root.seat, rng) : view.clone(), rng);
    let length = 0;
    /** The first step of the path after which chance has had no say. */
    let certainFrom = 0;
    for (let node = this.root; ;) {
      const choice = node.select(this.exploration * rewards.span, rng, rewards.areScores);
      path[length] = node;
      choices[length++] = choice;
      node.total++;
      const isNew = node.visits[choice]++ === 0;
      state.play(node.moves[choice]);
      // Where a game rolls its own dice, only the moves on offer show how they fell.
      let luck = state.reseed ? `${state.toMove} ${state.outcome ? "" : state.legalMoves()}\n` : "";
      while (!isNew && state.toMove === "chance" && !state.outcome) luck += `${this.roll(state, rng)}\n`;
      if (luck !== "") certainFrom = length;
      if (isNew || state.outcome || length === MOST_MOVES || hints.settled?.(state, view)) break;
      node = this.hidden ? this.known(state) : this.child(node, choice, luck, state);
    }
    const { outcome } = state;
    hints.playout(state, rng, rewards);
    for (let i = 0; i < length; i++) path[i].rewards[choices[i]] += rewards.bySeat[path[i].seat];
    if (!outcome) return;
    const winner = winnerOf(outcome);
    if (winner === this.root.seat && length === 1 && certainFrom === 0)
      this.instantWins[choices[0]] = (this.instantWins[choices[0]] ?? 0) + 1;
    const isLostAlone = rewards.seats === 1 && outcome.winner === null;
    if ((winner !== null || isLostAlone) && !this.hidden) this.prove(winner, certainFrom, length);
  }

  /** Carries a decided game up the path, as far as it couldn't have been avoided (MCTS-Solver). */
  private prove(winner: Seat | null, from: number, length: number): void {
    for (let i = length - 1, moves = 1; i >= from; i--) {
      const node = this.path[i];
      const sign = node.seat === winner ? 1 : -1;
      // Among three or more, a seat that can't win still has a place to play for, and may choose who does win.
      if (sign < 0 && this.rewards.seats > 2) return;
      const proof = sign * node.prove(this.choices[i], sign * moves);
      if (proof <= 0) return;
      moves = proof + 1;
    }
  }

  private roll(state: State, rng: Rng): Move {
    const move = chanceMove(state, rng);
    state.play(move);
    return move;
  }

  private moverIn({ toMove }: State): Seat {
    const trouble = moverTrouble(toMove, this.rewards.seats);
    if (trouble !== undefined) throw new Error(`in a game that it tried, ${trouble}`);
    return toMove as Seat;
  }

  private nodeFor(state: State): SearchNode {
    return new SearchNode(this.moverIn(state), [...(this.hints.moves?.(state) ?? movesOf(state))]);
  }

  private known(state: State): SearchNode {
    const seat = this.moverIn(state);
    return this.found(this.byKnowledge[seat], (state as Required<State>).infoKey(seat), state);
  }

  private child({ children }: SearchNode, choice: number, luck: string, state: State): SearchNode {
    if (luck === "") return (children[choice] ??= this.nodeFor(state)) as SearchNode;
    return this.found((children[choice] ??= new Map<string, SearchNode>()) as Map<string, SearchNode>, luck, state);
  }

  private found<Key>(nodes: Map<Key, SearchNode>, key: Key, state: State): SearchNode {
    let node = nodes.get(key);
    if (!node) nodes.set(key, (node = this.nodeFor(state)));
    return node;
  }
}

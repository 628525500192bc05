import type { SearchHints } from "../contract/game.js";
import type { Rng } from "../contract/rng.js";
import { chanceMove, type Move, movesOf, type Seat, type State, reseeded } from "../contract/state.js";
import { SearchNode, worthOf } from "./node.js";
import { MOST_MOVES } from "./playouts.js";

/**
 * Monte Carlo tree search from one view. Where something is hidden, each simulation draws the hidden facts anew,
 * and a seat's nodes are found by what that seat knows: so the opponent can't answer a move that it doesn't see.
 */
export class Tree {
  readonly root: SearchNode;
  private readonly byKnowledge = [new Map<number | string, SearchNode>(), new Map<number | string, SearchNode>()];
  private readonly path: SearchNode[] = [];
  private readonly choices: number[] = [];
  /** For each move of the root, how often it won on the spot. */
  private readonly instantWins: number[] = [];

  constructor(
    private readonly view: State,
    private readonly hidden: boolean,
    private readonly hints: SearchHints & Required<Pick<SearchHints, "playout">>,
    private readonly exploration: number,
  ) {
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
    const { view, hints, path, choices } = this;
    const state = reseeded(this.hidden && view.view ? view.view(this.root.seat, rng) : view.clone(), rng);
    let length = 0;
    /** The first step of the path after which chance has had no say. */
    let certainFrom = 0;
    for (let node = this.root; ;) {
      const choice = node.select(this.exploration, rng);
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
    const winner = state.outcome?.winner ?? null;
    if (winner === this.root.seat && length === 1 && certainFrom === 0)
      this.instantWins[choices[0]] = (this.instantWins[choices[0]] ?? 0) + 1;
    if (winner !== null && !this.hidden) this.prove(winner, certainFrom, length);
    const reward = hints.playout(state, view, rng);
    for (let i = 0; i < length; i++) path[i].rewards[choices[i]] += path[i].seat === 0 ? reward : 1 - reward;
  }

  /** Carries a won game up the path, as far as it couldn't have been avoided (MCTS-Solver). */
  private prove(winner: Seat, from: number, length: number): void {
    for (let i = length - 1, moves = 1; i >= from; i--) {
      const node = this.path[i];
      const sign = node.seat === winner ? 1 : -1;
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

  private nodeFor(state: State): SearchNode {
    return new SearchNode(state.toMove as Seat, [...(this.hints.moves?.(state) ?? movesOf(state))]);
  }

  private known(state: State): SearchNode {
    const seat = state.toMove as Seat;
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

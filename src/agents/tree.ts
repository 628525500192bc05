import type { SearchHints } from "../contract/game.js";
import type { Rng } from "../contract/rng.js";
import { chanceMove, type Move, movesOf, randomMove, scoreOf, type Seat, type State } from "../contract/state.js";

/** A simulation that goes on this long counts as a draw. */
const MOST_MOVES = 2000;

/** A position, or all the positions that its mover can't tell apart, and how each move has fared from it. */
export class Node {
  readonly visits: number[] = [];
  /** The mover's rewards, added up. */
  readonly rewards: number[] = [];
  /** Where nothing is hidden: the node after each move, by the chance moves that came between. */
  readonly children: (Node | Map<string, Node> | undefined)[] = [];
  total = 0;

  constructor(
    readonly seat: Seat,
    /** Those that have been tried come first. */
    readonly moves: Move[],
  ) {}

  /** The place of the move to try next: any untried one, else by the upper confidence bound. */
  select(exploration: number, rng: Rng): number {
    const { moves, visits, rewards } = this;
    const tried = visits.length;
    if (tried < moves.length) {
      const drawn = tried + rng.int(moves.length - tried);
      const move = moves[drawn];
      moves[drawn] = moves[tried];
      moves[tried] = move;
      rewards.push(0);
      this.children.push(undefined);
      return visits.push(0) - 1;
    }
    const curiosity = exploration * Math.sqrt(Math.log(this.total + 1));
    let best = 0;
    for (let i = 0, highest = -Infinity; i < tried; i++) {
      const bound = rewards[i] / visits[i] + curiosity / Math.sqrt(visits[i]);
      if (bound <= highest) continue;
      highest = bound;
      best = i;
    }
    return best;
  }
}

/**
 * Monte Carlo tree search from one view. Where something is hidden, each simulation draws the hidden facts anew,
 * and a seat's nodes are found by what that seat knows: so the opponent can't answer a move that it doesn't see.
 */
export class Tree {
  readonly root: Node;
  private readonly byKnowledge = [new Map<number | string, Node>(), new Map<number | string, Node>()];
  private readonly path: Node[] = [];
  private readonly choices: number[] = [];

  constructor(
    private readonly view: State,
    private readonly hidden: boolean,
    private readonly hints: SearchHints,
    private readonly exploration: number,
  ) {
    this.root = this.nodeFor(view);
  }

  simulate(rng: Rng): void {
    const { view, hints, path, choices } = this;
    const state = this.hidden && view.view ? view.view(this.root.seat, rng) : view.clone();
    let length = 0;
    for (let node = this.root; ;) {
      const choice = node.select(this.exploration, rng);
      path[length] = node;
      choices[length++] = choice;
      node.total++;
      const isNew = node.visits[choice]++ === 0;
      state.play(node.moves[choice]);
      let luck = "";
      while (!isNew && state.toMove === "chance" && !state.outcome) luck += `${this.roll(state, rng)}\n`;
      if (isNew || state.outcome || length === MOST_MOVES || hints.settled?.(state, view)) break;
      node = this.hidden ? this.known(state) : this.child(node, choice, luck, state);
    }
    const reward = hints.playout ? hints.playout(state, view, rng) : this.playOut(state, rng);
    for (let i = 0; i < length; i++) path[i].rewards[choices[i]] += path[i].seat === 0 ? reward : 1 - reward;
  }

  private roll(state: State, rng: Rng): Move {
    const move = chanceMove(state, rng);
    state.play(move);
    return move;
  }

  private playOut(state: State, rng: Rng): number {
    for (let moves = 0; !state.outcome; moves++) {
      if (moves === MOST_MOVES) return 0.5;
      state.play(state.toMove === "chance" ? chanceMove(state, rng) : randomMove(state, rng));
    }
    return scoreOf(state.outcome, 0);
  }

  private nodeFor(state: State): Node {
    return new Node(state.toMove as Seat, [...(this.hints.moves?.(state) ?? movesOf(state))]);
  }

  private known(state: State): Node {
    const seat = state.toMove as Seat;
    return this.found(this.byKnowledge[seat], (state as Required<State>).infoKey(seat), state);
  }

  private child({ children }: Node, choice: number, luck: string, state: State): Node {
    if (luck === "") return (children[choice] ??= this.nodeFor(state)) as Node;
    return this.found((children[choice] ??= new Map<string, Node>()) as Map<string, Node>, luck, state);
  }

  private found<Key>(nodes: Map<Key, Node>, key: Key, state: State): Node {
    let node = nodes.get(key);
    if (!node) nodes.set(key, (node = this.nodeFor(state)));
    return node;
  }
}

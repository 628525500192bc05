import type { Rng } from "../../../contract/rng.js";
import type { Seat } from "../../../contract/state.js";
import type { Line, TrickGuide } from "../../tools/searches.js";
import { gridAfter } from "../rules/grid.js";
import { movesWithin } from "../rules/legal.js";
import {
  type LanesMove,
  endsTurn,
  typeOf,
  laneOf,
  targetOf,
  cellOf,
  kindOf,
  JUMP,
  PASS_MOVE,
  CONVERT,
} from "../rules/move.js";
import { LanesState } from "../state.js";

// A script's own grid follows from its own moves, so a line can be kept legal without playing it.

/** What to do in one turn, given its moves so far and a way to draw a legal one of some kind. */
type Change = (moves: LanesMove[], draw: (isWanted: (move: LanesMove) => boolean) => LanesMove[]) => LanesMove[];

const isAction = (move: LanesMove): boolean => !endsTurn(move);

/** How much a legal deployment differs from one that isn't legal. */
const distance = (a: LanesMove, b: LanesMove): number =>
  16 * Number(typeOf(a) !== typeOf(b)) +
  8 * Number(laneOf(targetOf(a)) !== laneOf(targetOf(b))) +
  Math.abs(cellOf(targetOf(a)) - cellOf(targetOf(b)));

/** Walks a line over the seat's grid. Actions that aren't legal are dropped, and such a deployment becomes the nearest legal one. */
function walked(line: Line, start: LanesState, seat: Seat, rng?: Rng, changes: Record<number, Change> = {}): Line {
  const { compiled } = start;
  const { actionPoints, lawful } = start.side(seat);
  let { grid } = start.side(seat);
  return line.map((texts, turn) => {
    let left = actionPoints;
    const legal = (): LanesMove[] => movesWithin(compiled, grid, compiled.affordable[left] & lawful);
    const written = texts.flatMap((text) => start.parseMove(text) ?? []);
    const draw = (isWanted: (move: LanesMove) => boolean): LanesMove[] => {
      const moves = legal().filter(isWanted);
      return rng && moves.length > 0 ? [rng.pick(moves)] : [];
    };
    const changed = changes[turn]?.(written, draw) ?? written;
    const wanted = changed.some(endsTurn) ? changed : [...changed, ...draw(endsTurn)];
    return wanted.flatMap((wish) => {
      const moves = legal();
      if (isAction(wish) && !moves.includes(wish)) return [];
      const [move] = isAction(wish)
        ? [wish]
        : moves.filter(endsTurn).sort((a, b) => distance(a, wish) - distance(b, wish));
      if (isAction(move)) left -= kindOf(move) === JUMP ? compiled.jumpCost : compiled.convertCost;
      if (move !== PASS_MOVE) grid = gridAfter(grid, move, compiled.width);
      return start.formatMove(move);
    });
  });
}

const redeploying =
  (isNear: (old: LanesMove, move: LanesMove) => boolean): Change =>
  (moves, draw) => [...moves.filter(isAction), ...draw((move) => endsTurn(move) && isNear(moves.at(-1) ?? move, move))];

const DEPLOYING: Change[] = [
  redeploying((old, move) => targetOf(old) === targetOf(move) && old !== move),
  redeploying((old, move) => typeOf(old) === typeOf(move)),
  redeploying((old, move) => laneOf(targetOf(old)) === laneOf(targetOf(move))),
  redeploying(() => true),
];

const acting =
  (kind: number, keeps: (actions: LanesMove[]) => LanesMove[]): Change =>
  (moves, draw) => [
    ...keeps(moves.filter(isAction)),
    ...draw((move) => kindOf(move) === kind),
    ...moves.filter(endsTurn),
  ];

const ACTING: Change[] = [
  ...[JUMP, JUMP, CONVERT].flatMap((kind) => [
    acting(kind, (actions) => actions),
    acting(kind, (actions) => actions.slice(1)),
  ]),
  (moves) => moves.filter(endsTurn),
];

/** With one or two turns changed. Turns that are empty get a deployment. */
export function variedLine(line: Line, start: LanesState, seat: Seat, isSimple: boolean, rng: Rng): Line {
  const turn = rng.int(line.length);
  if (turn > 0 && rng.next() < 0.1)
    return walked(line.with(turn, line[turn - 1]).with(turn - 1, line[turn]), start, seat, rng);
  const turns = rng.next() < 0.2 ? [turn, rng.int(line.length)] : [turn];
  const changes = turns.map((each) => [each, rng.pick(isSimple || rng.next() < 0.3 ? DEPLOYING : ACTING)] as const);
  return walked(line, start, seat, rng, Object.fromEntries(changes));
}

export const tricks: TrickGuide<LanesState> = {
  vary(line, start, seat, isSimple, rng) {
    const whole = Array.from({ length: start.rules.rounds - start.round + 1 }, (_, turn) => line[turn] ?? []);
    return variedLine(whole, start, seat, isSimple, rng);
  },
  mend: (line, start, seat) => walked(line, start, seat),
};

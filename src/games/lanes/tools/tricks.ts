import type { Rng } from "../../../contract/rng.js";
import type { Seat, State } from "../../../contract/state.js";
import { legalMovesOf } from "../rules/legal.js";
import type { LanesLoadout } from "../rules/loadout.js";
import { type LanesMove, isAction, typeOf, targetOf, kindOf, JUMP, PASS_MOVE, CONVERT } from "../rules/move.js";
import { laneOf, cellOf } from "../rules/spot.js";
import { LanesState } from "../state.js";

/** A script's moves, turn by turn. */
export type Line = readonly (readonly string[])[];

// A script's own grid follows from its own moves, so a line can be kept legal without playing it.

/** What to do in one turn, given its moves so far and a way to draw a legal one of some kind. */
type Change = (moves: LanesMove[], draw: (isWanted: (move: LanesMove) => boolean) => LanesMove[]) => LanesMove[];

/** A deployment, or a pass. */
const isPlacing = (move: LanesMove): boolean => !isAction(move);

/** How much a legal deployment differs from one that isn't legal. */
const distance = (a: LanesMove, b: LanesMove): number =>
  16 * Number(typeOf(a) !== typeOf(b)) +
  8 * Number(laneOf(targetOf(a)) !== laneOf(targetOf(b))) +
  Math.abs(cellOf(targetOf(a)) - cellOf(targetOf(b)));

/** Walks a line over the seat's grid. Actions that aren't legal are dropped, and such a deployment becomes the nearest legal one. */
function walked(line: Line, start: LanesState, seat: Seat, rng?: Rng, changes: Record<number, Change> = {}): Line {
  const { compiled } = start;
  const side = start.side(seat).copy(false);
  const draw = (isWanted: (move: LanesMove) => boolean): LanesMove[] => {
    const moves = legalMovesOf(side).filter(isWanted);
    return rng && moves.length > 0 ? [rng.pick(moves)] : [];
  };
  return line.map((texts, turn) => {
    side.endTurn();
    if (turn > 0) side.earn(Math.min(start.round + turn, compiled.rounds));
    const written = texts.flatMap((text) => start.parseMove(text) ?? []);
    const changed = changes[turn]?.(written, draw) ?? written;
    const wishes = changed.some(isPlacing) ? [...changed] : [...changed, ...draw(isPlacing)];
    const played: string[] = [];
    for (const [i, wish] of wishes.entries()) {
      const moves = legalMovesOf(side);
      if (isAction(wish) && !moves.includes(wish)) continue;
      const [move] = isAction(wish)
        ? [wish]
        : moves.filter(isPlacing).sort((a, b) => distance(a, wish) - distance(b, wish));
      played.push(start.formatMove(move));
      if (side.play(move)) break;
      // Where units are bought, a turn goes on until it is ended.
      if (isPlacing(move) && i === wishes.length - 1) wishes.push(draw(isPlacing)[0] ?? PASS_MOVE);
    }
    return played;
  });
}

/** The turn's first new unit gives way to another, which comes last. */
const redeploying =
  (isNear: (old: LanesMove, move: LanesMove) => boolean): Change =>
  (moves, draw) => {
    const [old = moves.at(-1), ...others] = moves.filter(isPlacing);
    const kept = others.filter((move) => move !== PASS_MOVE);
    return [...moves.filter(isAction), ...kept, ...draw((move) => isPlacing(move) && isNear(old ?? move, move))];
  };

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
    ...moves.filter(isPlacing),
  ];

const ACTING: Change[] = [
  ...[JUMP, JUMP, CONVERT].flatMap((kind) => [
    acting(kind, (actions) => actions),
    acting(kind, (actions) => actions.slice(1)),
  ]),
  (moves) => moves.filter(isPlacing),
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

/** For the search for tricks. `start` is where the script's games begin, with the script in `seat`. */
export const tricks = {
  /** Where types are dealt, a script can't count on any. This is a loadout with a deck that it can count on. */
  withDeck(loadout: unknown, start: State): LanesLoadout | undefined {
    const own = loadout as LanesLoadout | undefined;
    const state = start as LanesState;
    return state.compiled.dealt === 0 || state.compiled.hasArmies || own?.units
      ? undefined
      : { ...own, units: state.loadout(0).units };
  },
  /** A line that is a little different, and legal from end to end. With `isSimple` it has one move a turn. */
  vary(line: Line, start: State, seat: Seat, isSimple: boolean, rng: Rng): Line {
    const state = start as LanesState;
    const whole = Array.from({ length: state.rules.rounds - state.round + 1 }, (_, turn) => line[turn] ?? []);
    return variedLine(whole, state, seat, isSimple, rng);
  },
  /** The line without the moves that no longer fit. */
  mend: (line: Line, start: State, seat: Seat): Line => walked(line, start as LanesState, seat),
};

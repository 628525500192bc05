import type { Seat } from "../../../contract/state.js";
import type { Position } from "../rules/position.js";
import { spotOf } from "../rules/spot.js";
import type { LanesView } from "../view.js";
import { laneName } from "./notation.js";

export function stageOf(state: Position): string {
  const { turns, round, compiled } = state;
  const isBetween = turns > 0 && turns % 2 === 0 && !state.side(state.toMove).actions;
  return `${isBetween ? `After round ${turns / 2}` : `Round ${round}`} of ${compiled.rounds}`;
}

const SEATS = [0, 1] as const;

/** The names of the types in either deck, in the table's order. */
export function typesInPlay(state: Position): string[] {
  const types = new Set([...state.side(0).grid.deck.typesIn(), ...state.side(1).grid.deck.typesIn()]);
  return [...types].sort((a, b) => a - b).map((type) => state.compiled.typeNames[type - 1]);
}

/** Where units are bought, while there is something to buy them for. */
export function goldInWords(state: Position & LanesView): string[] {
  if (!state.compiled.isPriced || state.outcome) return [];
  return [`Gold for round ${state.round}: seat 1 has ${state.gold(0)}, and seat 2 has ${state.gold(1)}.`];
}

/** A type's name, and its cost where it has one. */
export function withCost({ compiled }: Position, name: string): string {
  return compiled.isPriced ? `${name} (${compiled.rules.units[name].cost})` : name;
}

/** What each side may deploy, where the rules alone don't make that plain. */
function offersInWords(state: Position & LanesView): string[] {
  const { dealt, isPriced } = state.compiled;
  const offers = SEATS.map((seat) =>
    state
      .loadout(seat)
      .units.map((name) => withCost(state, name))
      .join(", "),
  );
  if (offers[0] === offers[1] && dealt === 0) return isPriced && !state.outcome ? [`Costs: ${offers[0]}`] : [];
  return dealt > 0 || isPriced ? SEATS.map((seat) => `Deck of seat ${seat + 1}: ${offers[seat]}`) : [];
}

/** The two grids facing each other, with an arrow for the side that broke through a lane last round. */
export function drawAsText(state: Position & LanesView): string {
  const { compiled, rules } = state;
  const width = Math.min(Math.max(...typesInPlay(state).map((name) => name.length)), 12);
  const cells = Array.from({ length: rules.cells }, (_, cell) => cell);
  const half = (seat: Seat, text: (cell: number) => string): string =>
    (seat === 0 ? cells.toReversed() : cells).map((cell) => text(cell).slice(0, width).padEnd(width)).join(" ");
  const row = (label: string, middle: string, text: (seat: Seat, cell: number) => string): string =>
    `${label}  ${half(0, (cell) => text(0, cell))} ${middle} ${half(1, (cell) => text(1, cell))}`.trimEnd();

  const lanes = Array.from({ length: compiled.lanes }, (_, lane) => {
    const arrow = state.heldLanes(0).includes(lane) ? ">>" : state.heldLanes(1).includes(lane) ? "<<" : "||";
    const unit = (seat: Seat, cell: number): string =>
      compiled.typeNames[state.side(seat).grid.typeOn(spotOf(lane, cell)) - 1] ?? ".";
    return row(laneName(lane), arrow, unit);
  });
  const score = `seat 1 (left) ${state.metrics(0).points} : ${state.metrics(1).points} seat 2 (right)`;
  return [
    `${stageOf(state)}: ${score}`,
    row(" ", "  ", (_, cell) => String(cell + 1)),
    ...lanes,
    ...goldInWords(state),
    ...offersInWords(state),
  ].join("\n");
}

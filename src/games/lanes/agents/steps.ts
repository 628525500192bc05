import { otherSeat } from "../../../contract/state.js";
import { memoised } from "../../../util/memo.js";
import { EMPTY, including, minus, only } from "../../../util/small-set.js";
import { MAX_LANES } from "../rules/limits.js";
import { DEPLOY, kindOf, originOf, targetOf } from "../rules/move.js";
import type { Action } from "../rules/side.js";
import { laneOf, type LaneSet } from "../rules/spot.js";
import type { LanesState } from "../state.js";
import type { DocumentedOptions } from "./options.js";
import { dispatched, type LaneChoice, situations, type Step } from "./procedures.js";

/** A set of lanes as flags: those that are held, threatened, or touched this turn, or else the unit's own. */
export const HELD = 1;
export const THREATENED = 2;
const TOUCHED = 4;
const OWN = 8;
const ALL_BUT = 16;

const LANE_FLAGS: Readonly<Record<LaneChoice | "same" | "other", number>> = {
  any: ALL_BUT,
  held: HELD,
  "not-held": ALL_BUT | HELD,
  threatened: THREATENED,
  "not-threatened": ALL_BUT | THREATENED,
  untouched: ALL_BUT | TOUCHED,
  same: OWN,
  other: ALL_BUT | OWN,
};

/** A step in numbers, which are far quicker to compare than the config's words. */
export interface CompiledStep {
  readonly written: Step;
  readonly from: number;
  readonly jump: number;
  readonly convert: boolean;
  readonly anyUnit: boolean;
  readonly spare: boolean;
  readonly else: CompiledStep | undefined;
}

export interface CompiledProcedure {
  readonly steps: readonly CompiledStep[];
  readonly deploy: number;
}

function compileStep(written: Step): CompiledStep {
  const { from, unit, jump, convert = false, else: fallback } = written;
  const anyUnit = unit === "any";
  const spare = unit === "spare";
  return {
    written,
    from: LANE_FLAGS[from],
    jump: jump ? LANE_FLAGS[jump] : 0,
    convert,
    anyUnit,
    spare,
    else: fallback && compileStep(fallback),
  };
}

/** The procedure for each situation, at 8 × held + threatened. */
export const dispatchTable = memoised(({ dispatch, procedures }: DocumentedOptions) => {
  const table = Array.from({ length: 8 * 8 }, (): CompiledProcedure => ({ steps: [], deploy: 0 }));
  for (const [held, threatened] of situations(MAX_LANES)) {
    const { steps, deploy = "any" } = procedures[dispatched(dispatch, held, threatened)];
    table[8 * held + threatened] = { steps: steps.map(compileStep), deploy: LANE_FLAGS[deploy] };
  }
  return table;
});

/** The lanes of a set, for the seat to move and a unit in `ownLane`. */
export function lanesOf(flags: number, state: LanesState, ownLane = 0): LaneSet {
  let lanes: LaneSet = flags & OWN ? only(ownLane) : EMPTY;
  if (flags & HELD) lanes = state.side(state.toMove).held;
  if (flags & THREATENED) lanes = state.side(otherSeat(state.toMove)).held;
  if (flags & TOUCHED) lanes = touchedLanes(state.side(state.toMove).actions);
  return flags & ALL_BUT ? minus(state.compiled.allLanes, lanes) : lanes;
}

function touchedLanes(actions: Action | undefined): LaneSet {
  let lanes: LaneSet = EMPTY;
  for (let action = actions; action; action = action.earlier) {
    const from = laneOf(originOf(action.move));
    const to = laneOf(targetOf(action.move));
    if (kindOf(action.move) === DEPLOY) lanes = including(lanes, to);
    else if (from !== to) lanes = including(including(lanes, from), to);
  }
  return lanes;
}

import { otherSeat, type Seat } from "../../../contract/state.js";
import type { AgentSpec } from "../../../match/spec.js";
import { sizeOf } from "../../../util/small-set.js";
import { openingRoundsOf } from "../agents/opening.js";
import { type Dispatch, dispatched } from "../agents/procedures.js";
import type { LanesState } from "../state.js";
import { laneName } from "../text/notation.js";
import { writeSwitches } from "../text/switches.js";

/** What Lanes adds to timeline.csv. All are text. */
export const LANES_COLUMNS = ["procedure", "opponent_procedure", "lanes_won", "opponent_lanes_won", "position"];

/** What an agent is about to do, in a word, as its turn begins. */
export function procedureOf(state: LanesState, agent: AgentSpec): string {
  if (agent.type !== "documented") return "";
  const [held, threatened] = [state.toMove, otherSeat(state.toMove)].map((seat) => sizeOf(state.side(seat).held));
  return state.round <= openingRoundsOf({ opening: agent.opening })
    ? "opening"
    : dispatched(agent.dispatch as Dispatch, held, threatened);
}

/** After a round, given the procedures of the agent in `seat` and of its opponent. */
export const lanesCells = (state: LanesState, seat: Seat, procedures: readonly string[]): string[] => [
  ...procedures,
  ...[seat, otherSeat(seat)].map((each) => state.heldLanes(each).map(laneName).join(" ")),
  writeSwitches(state, seat),
];

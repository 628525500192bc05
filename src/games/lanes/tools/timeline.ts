import { otherSeat } from "../../../contract/state.js";
import { sizeOf } from "../../../util/small-set.js";
import type { TimelineColumns } from "../../tools/timeline.js";
import { openingRoundsOf } from "../agents/opening.js";
import { type Dispatch, dispatched } from "../agents/procedures.js";
import { LanesState } from "../state.js";
import { laneName } from "../text/notation.js";
import { writeSwitches } from "../text/switches.js";

export const timeline: TimelineColumns<LanesState> = {
  columns: ["procedure", "opponent_procedure", "lanes_won", "opponent_lanes_won", "position"],
  plan(state, agent) {
    if (agent.type !== "documented") return "";
    const [held, threatened] = [state.toMove, otherSeat(state.toMove)].map((seat) => sizeOf(state.side(seat).held));
    return state.round <= openingRoundsOf({ opening: agent.opening })
      ? "opening"
      : dispatched(agent.dispatch as Dispatch, held, threatened);
  },
  cells: (state, seat, plans) => [
    ...plans,
    ...[seat, otherSeat(seat)].map((each) => state.heldLanes(each).map(laneName).join(" ")),
    writeSwitches(state, seat),
  ],
};

import type { Explain } from "../../../contract/agent.js";
import { FACTS_ONLY } from "../../../match/agent-kind.js";
import { memoised } from "../../../util/memo.js";
import { membersOf } from "../../../util/small-set.js";
import { type Grid, gridAfter, typeOn } from "../rules/grid.js";
import type { LanesMove, Spot } from "../rules/move.js";
import type { LanesState } from "../state.js";
import { spotName } from "../text/notation.js";
import { appraiserFor } from "./cell-appraiser.js";
import { best, TIE } from "./shortlist.js";
import type { Priorities } from "./value.js";

const SHOWN = 3;

const signed = (value: number): string => (Math.abs(value) < TIE ? "0" : `${value > 0 ? "+" : ""}${+value.toFixed(3)}`);

const eachAlone = memoised((priorities: Priorities): Priorities[] =>
  (["bonus", "block", "counter"] as const).map((part) => ({
    ...priorities,
    bonus: 0,
    block: 0,
    counter: 0,
    [part]: priorities[part],
  })),
);

/** Puts into words what an agent's appraiser has just weighed. */
export class Narrator {
  constructor(
    readonly say: Explain,
    private readonly priorities: Priorities,
  ) {}

  /** Runs a decision with every offer logged. */
  during(decide: () => LanesMove): LanesMove {
    best.log = [];
    try {
      return decide();
    } finally {
      best.log = undefined;
    }
  }

  leastUseful(state: LanesState, spot: Spot): void {
    const { compiled } = state;
    const type = compiled.typeNames[typeOn(state.side(state.toMove).grid, spot, compiled.width) - 1];
    const ties = best.size > 1 ? `, drawn from ${best.size} that tie` : "";
    this.say(`Least useful: ${type} on ${spotName(spot)} (value ${signed(best.gain)} without it${ties}).`);
  }

  /** The best few of the moves just offered, the chosen one first, with each priority's share of the gain. */
  moves(state: LanesState, heading: string, chosen?: LanesMove): void {
    if (FACTS_ONLY in this.say) return;
    const { log = [], size } = best;
    const offered = log.flatMap(({ gain, base, cells }) =>
      membersOf(cells).map((cell) => ({ gain, move: base + cell })),
    );
    offered.sort((a, b) => Number(b.move === chosen) - Number(a.move === chosen) || b.gain - a.gain);
    const shown = offered.slice(0, SHOWN).map(({ move }) => move);
    this.say(`${heading} (${offered.length} weighed${size > 1 ? `, ${size} tie for best` : ""}):`);
    for (const move of shown) {
      const [bonus, block, counter] = eachAlone(this.priorities).map((only) => this.gain(state, move, only));
      const parts = `bonus ${signed(bonus)}, block ${signed(block)}, counter ${signed(counter)}`;
      this.say(
        `${move === chosen ? "*" : " "} ${state.formatMove(move)}  ${signed(bonus + block + counter)} (${parts})`,
      );
    }
  }

  /** What a move gains by an appraiser that has only one of the priorities. */
  private gain(state: LanesState, move: LanesMove, only: Priorities): number {
    const { compiled } = state;
    const appraiser = appraiserFor(compiled, only);
    appraiser.face(state);
    const total = (grid: Grid): number =>
      membersOf(compiled.allLanes).reduce(
        (sum, lane) => sum + appraiser.value(lane, compiled.formation(grid, lane)),
        0,
      );
    const { grid } = state.side(state.toMove);
    return total(gridAfter(grid, move, compiled.width)) - total(grid);
  }
}

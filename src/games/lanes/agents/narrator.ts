import type { Explain } from "../../../core/agent.js";
import { bitsOf } from "../../../core/bits.js";
import { type Grid, gridAfter, queueIn, typeOn } from "../grid.js";
import type { LanesMove, Spot } from "../move.js";
import { spotName } from "../notation.js";
import type { LanesState } from "../state.js";
import { TIE } from "./shortlist.js";
import { Appraiser, type Priorities } from "./value.js";

const SHOWN = 3;

const signed = (value: number): string => (Math.abs(value) < TIE ? "0" : `${value > 0 ? "+" : ""}${+value.toFixed(3)}`);

/** Puts into words what an agent's appraiser has just weighed. */
export class Narrator {
  constructor(
    readonly say: Explain,
    private readonly appraiser: Appraiser,
    private readonly priorities: Priorities,
  ) {}

  /** Runs a decision with every offer logged. */
  during(decide: () => LanesMove): LanesMove {
    this.appraiser.best.log = [];
    try {
      return decide();
    } finally {
      this.appraiser.best.log = undefined;
    }
  }

  leastUseful(state: LanesState, spot: Spot): void {
    const { best, board } = this.appraiser;
    const type = board.typeNames[typeOn(state.side(state.toMove).grid, spot, board.width) - 1];
    const ties = best.size > 1 ? `, drawn from ${best.size} that tie` : "";
    this.say(`Least useful: ${type} on ${spotName(spot)} (value ${signed(best.gain)} without it${ties}).`);
  }

  /** The best few of the moves just offered, the chosen one first, with each priority's share of the gain. */
  moves(state: LanesState, heading: string, chosen?: LanesMove): void {
    const { log = [], size } = this.appraiser.best;
    const offered = log.flatMap(({ gain, base, cells }) => bitsOf(cells).map((cell) => ({ gain, move: base + cell })));
    offered.sort((a, b) => Number(b.move === chosen) - Number(a.move === chosen) || b.gain - a.gain);
    const shown = offered.slice(0, SHOWN).map(({ move }) => move);
    this.say(`${heading} (${offered.length} weighed${size > 1 ? `, ${size} tie for best` : ""}):`);
    for (const move of shown) {
      const [bonus, block, counter] = (["bonus", "block", "counter"] as const).map((part) =>
        this.gain(state, move, part),
      );
      const parts = `bonus ${signed(bonus)}, block ${signed(block)}, counter ${signed(counter)}`;
      this.say(
        `${move === chosen ? "*" : " "} ${state.formatMove(move)}  ${signed(bonus + block + counter)} (${parts})`,
      );
    }
  }

  private gain(state: LanesState, move: LanesMove, part: keyof Priorities): number {
    const { board } = this.appraiser;
    const only = { ...this.priorities, bonus: 0, block: 0, counter: 0, [part]: this.priorities[part] };
    const appraiser = new Appraiser(board, only);
    appraiser.face(state);
    const total = (grid: Grid): number =>
      bitsOf(board.allLanes).reduce((sum, lane) => sum + appraiser.value(lane, queueIn(grid, lane)), 0);
    const { grid } = state.side(state.toMove);
    return total(gridAfter(grid, move, board.width)) - total(grid);
  }
}

import type { Explain } from "../../../contract/agent.js";
import { FACTS_ONLY } from "../../../match/agent-kind.js";
import { memoised } from "../../../util/memo.js";
import { membersOf } from "../../../util/small-set.js";
import type { Grid } from "../rules/grid.js";
import { CONVERT, kindOf, type LanesMove } from "../rules/move.js";
import type { Spot } from "../rules/spot.js";
import type { LanesState } from "../state.js";
import { spotName } from "../text/notation.js";
import type { Judgement } from "./appraiser.js";
import type { Basket } from "./baskets.js";
import { type Shortlist, TIE } from "./shortlist.js";
import { LaneValue, type Priorities } from "./value.js";

const SHOWN = 3;

const signed = (value: number): string => (Math.abs(value) < TIE ? "0" : `${value > 0 ? "+" : ""}${+value.toFixed(3)}`);

const NO_PRIORITIES = { bonus: 0, block: 0, counter: 0 };

const eachAlone = memoised((all: Priorities): Priorities[] =>
  (["bonus", "block", "counter"] as const).map((part) => ({ ...all, ...NO_PRIORITIES, [part]: all[part] })),
);

/** Puts into words what an agent's appraiser has just weighed. */
export class Narrator {
  constructor(
    readonly say: Explain,
    private readonly best: Shortlist,
    private readonly judgement: Judgement,
  ) {}

  /** Before each decision. */
  begin(): void {
    const { noise = 0 } = this.judgement;
    if (noise > 0) this.say(`Noise: it sees each of the values below off by up to ${noise}.`);
  }

  leastUseful(state: LanesState, spot: Spot): void {
    const { size, gain } = this.best;
    const type = state.compiled.typeNames[state.side(state.toMove).grid.typeOn(spot) - 1];
    const ties = size > 1 ? `, drawn from ${size} that tie` : "";
    this.say(`Least useful: ${type} on ${spotName(spot)} (value ${signed(gain)} without it${ties}).`);
  }

  /** The best few of the moves just offered, the chosen one first, with each priority's share of the gain. */
  moves(state: LanesState, heading: string, chosen?: LanesMove): void {
    if (FACTS_ONLY in this.say) return;
    const { log = [], size } = this.best;
    const offered = log.flatMap(({ gain, base, cells }) =>
      membersOf(cells).map((cell) => ({ gain, move: base + cell })),
    );
    offered.sort((a, b) => Number(b.move === chosen) - Number(a.move === chosen) || b.gain - a.gain);
    this.say(`${heading} (${offered.length} weighed${size > 1 ? `, ${size} tie for best` : ""}):`);
    for (const { move, gain } of offered.slice(0, SHOWN)) {
      const [bonus, block, counter] = eachAlone(this.judgement.weights).map((only) =>
        gainOf(state, move, only, this.judgement.isThrifty),
      );
      const takesGold = kindOf(move) === CONVERT && state.side(state.toMove).priceOf(move) > 0;
      const gold = takesGold ? gain - (bonus + block + counter) : 0;
      const parts = `bonus ${signed(bonus)}, block ${signed(block)}, counter ${signed(counter)}`;
      this.say(
        `${move === chosen ? "*" : " "} ${state.formatMove(move)}  ${signed(bonus + block + counter + gold)} (${parts}${takesGold ? `, what its gold would buy ${signed(gold)}` : ""})`,
      );
    }
  }

  baskets(state: LanesState, baskets: readonly Basket[], chosen?: Basket): void {
    if (FACTS_ONLY in this.say) return;
    const { gold, grid } = state.side(state.toMove);
    if (!chosen) return this.say(`With ${gold / 1000} gold there is nothing worth buying.`);
    this.say(`With ${gold / 1000} gold, the best that it can buy:`);
    const others = baskets.filter((basket) => basket !== chosen).sort((a, b) => b.gain - a.gain);
    for (const basket of [chosen, ...others].slice(0, SHOWN)) {
      const names = basket.slots.map((slot) => state.compiled.typeNames[grid.deck.typeIn(slot) - 1]);
      this.say(`${basket === chosen ? "*" : " "} ${names.join(" + ")}  ${signed(basket.gain)}`);
    }
  }
}

/** What a move gains by only one of the priorities. */
function gainOf(state: LanesState, move: LanesMove, only: Priorities, isThrifty?: boolean): number {
  const { allLanes } = state.compiled;
  const value = new LaneValue(only, state.compiled, isThrifty);
  value.face(state);
  const total = (grid: Grid): number =>
    membersOf(allLanes).reduce((sum, lane) => (value.turnTo(lane), sum + value.of(grid.formationIn(lane))), 0);
  const { grid } = state.side(state.toMove);
  return total(grid.after(move)) - total(grid);
}

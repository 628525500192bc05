import type { Seat } from "../../../contract/state.js";
import { enterRuleModule, leaveRuleModule } from "../../../match/heartbeat.js";
import { thousandths } from "../rules/amounts.js";
import type { LanesRules, UnitType } from "../rules/schema.js";
import { BUILT_IN_BATTLES } from "./built-in.js";
import type { Fighter } from "./contract.js";
import { checkedFight, moduleOf, type Sides } from "./own.js";
import { behindForemost, foremost, NOBODY, type Queue } from "./queue.js";

/** Fights one lane at a time under one set of rules, and keeps what came of the last. */
export class Field {
  /** +1 if the first queue broke through, −1 if the second did, else 0. */
  winner = 0;
  /** Of the winner: its units, its survivors, and their shares of their full hit points, added up. */
  units = 0;
  survivors = 0;
  health = 0;
  /** A bit for each place of the first queue whose unit fell; from bit 8 on, those of the second. */
  fallen = 0;

  private readonly fightByModule: ReturnType<typeof checkedFight> | undefined;
  private readonly types: readonly (readonly [string, UnitType])[];
  /** In thousandths. */
  private readonly fullHealth: readonly number[];

  constructor(
    private readonly rules: LanesRules,
    private readonly width: number,
  ) {
    const module = moduleOf(rules);
    this.fightByModule = module && checkedFight(module, rules);
    this.types = Object.keys(rules.units).map((name) => [name, rules.units[name]]);
    this.fullHealth = this.types.map(([, { hp }]) => thousandths(hp));
  }

  /** A queue may have empty places, which are empty cells. */
  fightersOf(queue: Queue): Fighter[] {
    const fighters: Fighter[] = [];
    for (let rest = queue, cell = 1; rest !== NOBODY; rest = behindForemost(rest, this.width), cell++) {
      const index = foremost(rest, this.width) - 1;
      if (index >= 0)
        fighters.push({
          type: this.types[index][0],
          index,
          cell,
          hp: this.fullHealth[index] / 1000,
          stats: this.types[index][1],
        });
    }
    return fighters;
  }

  fight(own: Queue, enemy: Queue): void {
    const sides = [this.fightersOf(own), this.fightersOf(enemy)] as const;
    const seat = (own | enemy) === NOBODY ? null : this.winnerOf(sides, own, enemy);
    this.winner = seat === null ? 0 : 1 - 2 * seat;
    this.units = seat === null ? 0 : sides[seat].length;
    this.survivors = this.health = this.fallen = 0;
    for (let side = 0; side < 2; side++) {
      for (let place = 0; place < sides[side].length; place++) {
        const { hp, index } = sides[side][place];
        const left = Math.min(Math.round(hp * 1000), this.fullHealth[index]);
        if (left <= 0) this.fallen |= 1 << (8 * side + place);
        else if (side === seat) {
          this.survivors++;
          this.health += left / this.fullHealth[index];
        }
      }
    }
  }

  private winnerOf(sides: Sides, own: Queue, enemy: Queue): Seat | null {
    const { fightByModule, rules } = this;
    if (!fightByModule)
      return BUILT_IN_BATTLES[(rules.battle ?? "duel") as "duel"].fight(sides, { options: undefined, rules });
    enterRuleModule(own, enemy);
    const winner = fightByModule(sides);
    leaveRuleModule();
    return winner;
  }
}

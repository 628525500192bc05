// What keeps a verdict on a unit type from being sure, however many games are played.
import { IGNORE_ALL, leftOutAdvice } from "../../config/notes.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { type Advice, cureOf, type Rerun } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { type Inequality, inequality } from "../../games/lanes/tools/table-remarks.js";
import { headersRead } from "../../output/sheet-words.js";
import { someOf } from "../../util/text.js";
import { isUnit, nameOf } from "./features.js";

/** For one feature. */
export interface Reservations {
  /** Where the types aren't meant to be equal, taking one away shows only that it is too cheap. */
  readonly unequal?: Doubt;
  /** Whether being missed a lot would prove it too cheap. Absent where types have no prices. */
  readonly isBargain?: boolean;
  /** A column of the sheet that plays no part may reverse the verdict. */
  readonly leftOut?: Doubt & { readonly goingBy: string };
}

const final = { kind: "unfit", final: true } as const;

export const inequalityOf = ({ game }: Plan, { rules, agents }: Settings, agent: string): Inequality | undefined =>
  isLanes(game) ? inequality(rules as LanesRules, agent, agents[agent].loadout as never) : undefined;

/** Those on the verdicts of one agent. */
export function reservationsOf(plan: Plan, settings: Settings, agent: string): (feature: string) => Reservations {
  const inequality = inequalityOf(plan, settings, agent);
  const unequal = inequality && { ...inequality, ...final, flags: inequality.words };
  const { account, doubted } = plan.resolver.rules.sheetOf(settings.rules) ?? {};
  const leftOut = account && {
    ...final,
    reason: `no rule uses ${someOf(account.leftOut, 4)}, which may reverse any verdict`,
    evidence: `The games go by ${someOf(headersRead(account), 8)}.`,
    cure: leftOutAdvice(plan, settings),
    flags: IGNORE_ALL,
    goingBy: someOf(headersRead(account), 4),
  };
  return (feature) =>
    isUnit(feature)
      ? {
          unequal,
          isBargain: inequality?.isBargain?.(nameOf(feature)),
          leftOut: doubted?.has(nameOf(feature)) ? leftOut : undefined,
        }
      : {};
}

/** For a finding that stands only with a reservation. */
export function reservationAdvice(reservation: Doubt, rerun: Rerun): Advice {
  return cureOf({ ...reservation, cure: `But ${reservation.reason}. ${reservation.cure}` }, rerun);
}

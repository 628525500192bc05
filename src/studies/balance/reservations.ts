// What keeps a verdict on a unit type from being sure, however many games are played.
import { leftOutAdvice, leftOutFlags } from "../../config/notes.js";
import type { Plan } from "../../config/plan.js";
import type { Settings } from "../../config/settings.js";
import { type Advice, cureOf, type Rerun } from "../../engine/answers.js";
import type { Doubt } from "../../engine/evidence.js";
import { headersRead } from "../../output/sheet-words.js";
import { someOf } from "../../util/text.js";
import { isUnit, nameOf } from "./features.js";

/** For one feature. */
export interface Reservations {
  /** A column of the sheet that plays no part may reverse the verdict. */
  readonly leftOut?: Doubt & { readonly goingBy: string };
  /** Whether it has an entry in such a column, where most types have none. That may make up for weak stats. */
  readonly hasAbility?: boolean;
}

/** For the types that a sheet's `doubted` names. */
export function leftOutDoubt(plan: Plan, settings: Settings): Reservations["leftOut"] {
  const { account } = plan.resolver.rules.sheetOf(settings.rules) ?? {};
  return (
    account && {
      kind: "unfit",
      reason: `no rule uses ${someOf(account.leftOut, 4)}, which may reverse any verdict`,
      evidence: `The games go by ${someOf(headersRead(account), 8)}.`,
      cure: leftOutAdvice(plan, settings),
      flags: leftOutFlags(plan, settings),
      final: true,
      goingBy: someOf(headersRead(account), 4),
    }
  );
}

export function reservationsOf(plan: Plan, settings: Settings): (feature: string) => Reservations {
  const { doubted, withAbility } = plan.resolver.rules.sheetOf(settings.rules) ?? {};
  const leftOut = leftOutDoubt(plan, settings);
  return (feature) =>
    isUnit(feature) && doubted?.has(nameOf(feature)) ? { leftOut, hasAbility: withAbility?.has(nameOf(feature)) } : {};
}

/** For a finding that stands only with a reservation. */
export function reservationAdvice(reservation: Doubt, rerun: Rerun): Advice {
  return cureOf({ ...reservation, cure: `But ${reservation.reason}. ${reservation.cure}` }, rerun);
}

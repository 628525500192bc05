import type { Variant } from "../../config/variants.js";
import { intervalCells, type Row, type Table, tableOf } from "../../contract/table.js";
import { SMALL_GAIN } from "../../engine/evidence.js";
import { WINS } from "../../runner/tally/measure.js";
import { groupsOf } from "../../util/lists.js";
import type { Tested } from "./answers.js";
import { adjustedPs, type Evidence, measureOf } from "./verdicts.js";

function evidenceRows(evidence: readonly Evidence[], labels: Row): Row[] {
  const ps = adjustedPs(evidence);
  return evidence.map((each) => ({
    ...labels,
    change: each.trial.change,
    opponent: each.opponent,
    games: each.games,
    measure: measureOf(each),
    ...intervalCells("effect", each.effect),
    without_change: each.control,
    with_change: each.treated,
    p_holm: ps.get(each) ?? null,
  }));
}

/** For each part of the design: how often it comes up, and the best change to it. */
function situationRows(evidence: readonly Evidence[], labels: Row, namesMeasure: boolean): Row[] {
  return [...new Set(evidence.flatMap(({ trial }) => trial.part?.name ?? []))].map((situation) => {
    const best = evidence
      .filter(({ trial }) => trial.part?.name === situation)
      .reduce((a, b) => (b.effect.value > a.effect.value ? b : a));
    const isSmall = evidence.every(
      (each) => each.trial.part?.name !== situation || each.effect.high < (each.measure ?? WINS).limit(SMALL_GAIN),
    );
    const advice = best.doubt ? "no verdict" : best.amongAll.low > 0 ? "change" : isSmall ? "keep" : "no verdict";
    return {
      ...labels,
      opponent: best.opponent,
      situation,
      share_of_turns: best.shareOfTurns ?? null,
      advice,
      best_change: best.trial.change,
      ...intervalCells("effect", best.effect),
      ...(namesMeasure && { measure: measureOf(best) }),
    };
  });
}

/** `tested` has a list of claims for each variant. Rows go by claim, then by variant. */
export function claimsTables(tested: readonly (readonly Tested[])[], variants: readonly Variant[]): Table[] {
  const all = tested.flatMap((own, v) =>
    own.map((each) => ({
      ...each,
      labels: { claim: each.number, variant: each.variant, ...variants[v].swept },
      groups: groupsOf(each.evidence, ({ opponent }) => opponent),
    })),
  );
  const byClaim = all.toSorted((a, b) => a.number - b.number);
  const claims = byClaim.map(({ labels, verdict, reason, claim }) => ({
    ...labels,
    verdict,
    reason,
    statement: claim.statement,
  }));
  const evidence = byClaim.flatMap(({ labels, groups }) => groups.flatMap(([, own]) => evidenceRows(own, labels)));
  const hasLeads = all.some((each) => each.evidence.some(({ measure }) => measure?.points !== undefined));
  const situations = all.flatMap(({ labels, groups }) =>
    groups.flatMap(([, own]) => situationRows(own, labels, hasLeads)),
  );
  return [tableOf("claims", claims), tableOf("evidence", evidence), tableOf("situations", situations)];
}

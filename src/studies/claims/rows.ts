import { intervalCells, type Row } from "../../contract/table.js";
import { adjustedPs, type Evidence, measureOf } from "./verdicts.js";

export function evidenceRows(evidence: readonly Evidence[], labels: Row): Row[] {
  const ps = adjustedPs(evidence);
  return evidence.map((each) => {
    const { trial, opponent, games, effect, control, treated } = each;
    return {
      ...labels,
      change: trial.change,
      opponent,
      games,
      measure: measureOf(trial),
      ...intervalCells("effect", effect),
      without_change: control,
      with_change: treated,
      p_holm: ps.get(each) ?? null,
    };
  });
}

/** For each part of the design: how often it comes up, and the best change to it. */
export function situationRows(evidence: readonly Evidence[], labels: Row): Row[] {
  const ps = adjustedPs(evidence);
  return [...new Set(evidence.flatMap(({ trial }) => trial.part?.name ?? []))].map((situation) => {
    const best = evidence
      .filter(({ trial }) => trial.part?.name === situation)
      .reduce((a, b) => (b.effect.value > a.effect.value ? b : a));
    const advice = best.doubt ? "no verdict" : best.effect.value > 0 && (ps.get(best) ?? 1) < 0.05 ? "change" : "keep";
    return {
      ...labels,
      opponent: best.opponent,
      situation,
      share_of_turns: best.shareOfTurns ?? null,
      advice,
      best_change: best.trial.change,
      ...intervalCells("effect", best.effect),
    };
  });
}

import { type Doubt, type Question, questionOf } from "../../engine/evidence.js";
import { holm } from "../../stats/significance.js";
import type { Change } from "./changes.js";

/** One matchup that both sides have. */
export interface Compared {
  readonly variant: string;
  readonly agent: string;
  readonly opponent: string;
  readonly changes: readonly Change[];
  readonly paired: boolean;
  readonly firstDifference?: readonly [number, number];
  readonly swapSeats: boolean;
  readonly games: number;
  doubtAbout(question: Question): Doubt | undefined;
}

export interface Judged extends Change {
  readonly of: Compared;
  readonly adjusted: number;
  readonly doubt?: Doubt;
  readonly verdict: "real" | "noise" | "same" | "no verdict";
}

export function judge(compared: readonly Compared[]): Judged[] {
  const tests = compared.flatMap(({ changes }) => changes.filter(({ p }) => p !== undefined));
  const adjusted = new Map(holm(tests.map(({ p = 1 }) => p)).map((p, i) => [tests[i], p]));
  const judged = compared.flatMap((of) =>
    of.changes.map((change): Judged => {
      const p = adjusted.get(change) ?? adjusted.get(of.changes[0]) ?? 1;
      const doubt = of.doubtAbout(questionOf(change.column, of));
      return {
        ...change,
        of,
        doubt,
        adjusted: p,
        verdict: change.old === change.now ? "same" : doubt ? "no verdict" : p < 0.05 ? "real" : "noise",
      };
    }),
  );
  return judged.sort((a, b) => Number(b.verdict === "real") - Number(a.verdict === "real"));
}

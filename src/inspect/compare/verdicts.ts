import { type Doubt, type Question, questionOf } from "../../engine/evidence.js";
import { holm, pOf } from "../../stats/significance.js";
import type { Change } from "./changes.js";

/** One matchup that both sides have. */
export interface Compared {
  readonly variant: string;
  readonly agent: string;
  readonly opponent: string;
  /** The score first. */
  readonly changes: readonly Change[];
  readonly paired: boolean;
  readonly firstDifference?: readonly [number, number];
  readonly swapSeats: boolean;
  readonly games: number;
  /** By what is asked of its games. */
  readonly doubts: Readonly<Partial<Record<Question, Doubt>>>;
}

export interface Judged extends Change {
  readonly of: Compared;
  readonly adjusted: number;
  /** How many figures were tested, which `adjusted` allows for. */
  readonly tests: number;
  readonly doubt?: Doubt;
  readonly verdict: "real" | "noise" | "same" | "no verdict";
}

/** Elo only restates the score. */
export const isTest = ({ column }: Change): boolean => column !== "elo";

/** Every change with its verdict, the real ones first. */
export function judge(compared: readonly Compared[]): Judged[] {
  const ps = holm(compared.flatMap(({ changes }) => changes.filter(isTest).map(({ change }) => pOf(change))));
  let next = 0;
  const judged = compared.flatMap((of) => {
    const ofScore = ps[next];
    return of.changes.map((each): Judged => {
      const adjusted = isTest(each) ? ps[next++] : ofScore;
      const doubt = of.doubts[questionOf(each.column, of)];
      const verdict = each.old === each.now ? "same" : doubt ? "no verdict" : adjusted < 0.05 ? "real" : "noise";
      return { ...each, of, doubt, adjusted, tests: ps.length, verdict };
    });
  });
  return judged.sort((a, b) => Number(b.verdict === "real") - Number(a.verdict === "real"));
}

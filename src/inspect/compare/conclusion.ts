import { intervalCells, type Row, type Table, tableOf } from "../../contract/table.js";
import { firstFew } from "../../engine/cautions.js";
import type { Conclusion } from "../../engine/study.js";
import { decimalsFor, fixed, signed, withInterval } from "../../output/numbers.js";
import { holm } from "../../stats/significance.js";
import { counted, grouped, variantPrefix } from "../../util/text.js";
import type { Change } from "./changes.js";

/** One matchup that both sides have. */
export interface Compared {
  readonly variant: string;
  readonly agent: string;
  readonly opponent: string;
  readonly changes: readonly Change[];
  readonly paired: boolean;
  readonly firstDifference?: readonly [number, number];
  /** Why its games are no evidence. */
  readonly doubt?: string;
}

interface Sides {
  readonly old: string;
  readonly new: string;
  /** Between the configs. */
  readonly differences: readonly string[];
  readonly onlyInOld: readonly string[];
  readonly onlyInNew: readonly string[];
}

export interface CompareDetails extends Sides {
  readonly paired: boolean;
  readonly realChanges: number;
  /** The numbers, in the old run and in the new, of the first game that went otherwise. */
  readonly firstDifference: readonly [number, number] | null;
}

interface Judged extends Change {
  readonly of: Compared;
  readonly adjusted: number;
  readonly verdict: "real" | "noise" | "same" | "no verdict";
}

const COLUMNS = [
  "variant",
  "agent",
  "opponent",
  "column",
  "old",
  "new",
  "change",
  "change_low",
  "change_high",
  "p_holm",
  "verdict",
  "method",
];

function judge(compared: readonly Compared[]): Judged[] {
  const tests = compared.flatMap(({ changes }) => changes.filter(({ p }) => p !== undefined));
  const adjusted = new Map(holm(tests.map(({ p = 1 }) => p)).map((p, i) => [tests[i], p]));
  const judged = compared.flatMap((of) =>
    of.changes.map((change): Judged => {
      const p = adjusted.get(change) ?? adjusted.get(of.changes[0]) ?? 1;
      return {
        ...change,
        of,
        adjusted: p,
        verdict: change.old === change.now ? "same" : of.doubt ? "no verdict" : p < 0.05 ? "real" : "noise",
      };
    }),
  );
  return judged.sort((a, b) => Number(b.verdict === "real") - Number(a.verdict === "real"));
}

const matchupName = ({ variant, agent, opponent }: Compared): string =>
  `${variantPrefix(variant)}${agent} – ${opponent}`;

function shown({ old, now, change }: Change): { old: string; new: string; change: string } {
  const decimals = Math.min(4, decimalsFor(change));
  return { old: fixed(old, decimals), new: fixed(now, decimals), change: withInterval(change, decimals, signed) };
}

/** `unpaired` says why the runs weren't compared pair by pair, if they weren't. */
export function concludeComparison(
  compared: readonly Compared[],
  sides: Sides,
  unpaired?: string,
): Conclusion<CompareDetails> {
  const judged = judge(compared);
  const real = judged.filter(({ verdict }) => verdict === "real");
  const moved = judged.filter(({ verdict }) => verdict !== "same");
  const differing = compared.find(({ firstDifference }) => firstDifference);
  const [inOld, inNew] = differing?.firstDifference ?? [];

  const method = unpaired
    ? `Compared as independent samples, since ${unpaired}.`
    : `Compared pair by pair, on the same luck. ${differing ? `The first game that differs is game ${inNew}${inOld === inNew ? "" : `, which was game ${inOld}`} (${matchupName(differing)}).` : "No game differs."}`;
  const headline =
    compared.length === 0
      ? "The two have no matchup in common."
      : `${real.length === 0 ? "None" : grouped(real.length)} of ${counted(judged.length, "figure")} changed by more than chance would explain, after Holm's correction.`;
  const list = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [[heading, ...firstFew(lines, 20, "of these")].join("\n  ")] : [];
  const config =
    sides.differences.length > 0
      ? list(`From ${sides.old} to ${sides.new}:`, sides.differences)
      : [`The configs of ${sides.old} and ${sides.new} are the same.`];
  const lone = [...list(`Only in ${sides.old}:`, sides.onlyInOld), ...list(`Only in ${sides.new}:`, sides.onlyInNew)];
  const overview: Table[] =
    moved.length > 0
      ? [
          tableOf(
            "changes",
            moved.map((each) => ({
              matchup: matchupName(each.of),
              figure: each.column,
              ...shown(each),
              verdict: each.verdict,
            })),
          ),
        ]
      : [];
  const rows = judged.map(
    ({ of: { variant, agent, opponent, paired }, column, old, now, change, adjusted, verdict }): Row => {
      return {
        variant,
        agent,
        opponent,
        column,
        old,
        new: now,
        ...intervalCells("change", change),
        p_holm: adjusted,
        verdict,
        method: paired ? "paired" : "independent",
      };
    },
  );
  const sentences = real.map(
    (each) =>
      `${matchupName(each.of)}: ${each.column} went from ${shown(each).old} to ${shown(each).new}, by ${shown(each).change}.`,
  );
  return {
    tables: [tableOf("changes", rows, COLUMNS)],
    findings: [headline, ...firstFew(sentences, 10, "real changes"), ...config, method, ...lone],
    warnings: firstFew(
      compared.flatMap((each) => (each.doubt ? `${matchupName(each)}: ${each.doubt}` : [])),
      5,
      "such matchups",
    ),
    display: [...config, ...overview, compared.length > 0 ? `${headline}\n${method}` : headline, ...lone],
    details: {
      ...sides,
      paired: !unpaired,
      realChanges: real.length,
      firstDifference: differing?.firstDifference ?? null,
    },
  };
}

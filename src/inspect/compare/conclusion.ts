import { intervalCells, type Row, type Table, tableOf } from "../../contract/table.js";
import { capped, doubtInWords, firstFew } from "../../engine/answers.js";
import type { Conclusion } from "../../engine/study.js";
import { decimalsFor, fixed, signed, withInterval } from "../../output/numbers.js";
import { MOST_ROWS } from "../../output/terminal.js";
import { columnInWords } from "../../output/words.js";
import { variantPrefix } from "../../util/text.js";
import { comparisonAnswers } from "./answers.js";
import type { Change } from "./changes.js";
import { type Compared, firstOf, isTest, judge, type Judged } from "./verdicts.js";

interface Runs {
  readonly old: string;
  readonly new: string;
  /** Between the configs. */
  readonly differences: readonly string[];
  readonly onlyInOld: readonly string[];
  readonly onlyInNew: readonly string[];
}

export interface CompareDetails extends Runs {
  readonly paired: boolean;
  readonly realChanges: number;
  /** The numbers, in the old run and in the new, of the first game that went otherwise. */
  readonly firstDifference: readonly [number, number] | null;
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

const matchupName = ({ variant, agent, opponent }: Compared): string =>
  `${variantPrefix(variant)}${agent} – ${opponent}`;

function shown({ old, now, change }: Change): { old: string; new: string; change: string } {
  const decimals = Math.min(4, decimalsFor(change));
  return { old: fixed(old, decimals), new: fixed(now, decimals), change: withInterval(change, decimals, signed) };
}

function overviewOf(moved: readonly Judged[], count: number): Table {
  const rows = moved.map((each) => ({
    matchup: matchupName(each.of),
    figure: columnInWords(each.column),
    ...shown(each),
    verdict: each.verdict,
  }));
  return { ...tableOf("changes", rows), moreRows: count - moved.length };
}

function* rowsOfChanges(judged: Iterable<Judged>): Generator<Row> {
  for (const { of, column, old, now, change, adjusted, verdict } of judged)
    yield {
      variant: of.variant,
      agent: of.agent,
      opponent: of.opponent,
      column,
      old,
      new: now,
      ...intervalCells("change", change),
      p_holm: adjusted,
      verdict,
      method: of.paired ? "paired" : "independent",
    };
}

/** It may have a million rows, which only `--out` and `--json` ask for. */
function changesTable(judged: Iterable<Judged>): Table {
  let table: Table | undefined;
  return {
    name: "changes",
    columns: COLUMNS,
    get rows() {
      return (table ??= tableOf("changes", rowsOfChanges(judged), COLUMNS)).rows;
    },
  };
}

/** `unpaired` says why the runs weren't compared pair by pair, if they weren't. */
export function concludeComparison(
  compared: readonly Compared[],
  sides: Runs,
  unpaired?: string,
): Conclusion<CompareDetails> {
  const judged = judge(compared);
  const real = firstOf(judged, 0, ({ verdict }) => verdict === "real");
  const moved = firstOf(judged, MOST_ROWS, (each) => each.verdict !== "same" && isTest(each));
  const differing = compared.find(({ firstDifference }) => firstDifference);
  const [inOld, inNew] = differing?.firstDifference ?? [];

  const method = unpaired
    ? `Compared as independent samples, since ${unpaired}.`
    : `Compared pair by pair, on the same luck. ${differing ? `The first game that differs is game ${inNew}${inOld === inNew ? "" : `, which was game ${inOld}`} (${matchupName(differing)}).` : "No game differs."}`;

  const list = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [[heading, ...firstFew(lines, 20, "of these")].join("\n  ")] : [];
  const config = sides.differences.length > 3 ? list(`From ${sides.old} to ${sides.new}:`, sides.differences) : [];
  const lone = [...list(`Only in ${sides.old}:`, sides.onlyInOld), ...list(`Only in ${sides.new}:`, sides.onlyInNew)];
  const overview = moved.count > 0 ? [overviewOf(moved.first, moved.count)] : [];
  return {
    tables: [changesTable(judged)],
    answers: capped(comparisonAnswers(judged, sides.differences, method, lone), "changes"),
    warnings: firstFew(
      compared.flatMap((each) => {
        const doubt = each.doubts.figure;
        return doubt?.final ? `${matchupName(each)}: ${doubtInWords(doubt)}` : [];
      }),
      5,
      "such matchups",
    ),
    display: [...config, ...overview, ...lone],
    details: {
      ...sides,
      paired: !unpaired,
      realChanges: real.count,
      firstDifference: differing?.firstDifference ?? null,
    },
  };
}

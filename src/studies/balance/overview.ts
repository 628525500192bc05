// The tables that the terminal shows below the findings of `balance`.
import { intervalIn, rowsOf, type Table, tableOf } from "../../contract/table.js";
import type { Block } from "../../output/terminal.js";
import { scoreWithInterval } from "../../output/words.js";
import { groupsOf } from "../../util/lists.js";
import { verdictShown, worthOverview } from "../worth/tables.js";
import type { DealtVerdicts } from "./dealt-verdicts.js";

export function dealtOverview(dealt: readonly DealtVerdicts[], withVariant: boolean): Block[] {
  if (dealt.length === 0) return [];
  const tables = groupsOf(dealt, ({ question }) => question.table.kind).map(([, same]) => {
    const rows = same.flatMap(({ question: { variant, table }, appraisal }) =>
      worthOverview(appraisal.types, table).map((row) => ({ ...(withVariant && { variant: variant.name }), ...row })),
    );
    return tableOf("worth", rows);
  });
  const hasFairCosts = dealt.some(({ question: { table } }) => table.hasArmies && table.kind !== "tiered");
  const legend = `${hasFairCosts ? "A fair cost is what your table charges for a unit of that strength. " : ""}Worth is how many more games in 100 a deck wins with that type than with an average one. The 95% intervals are in brackets.`;
  return [...tables, legend];
}

export function overview(balance: Table, withVariant: boolean): Block[] {
  const rows = rowsOf(balance)
    .filter((row) => row.score_without !== null)
    .map((row) => ({
      ...(withVariant && { variant: row.variant }),
      agent: row.agent,
      feature: row.feature,
      "score without it": scoreWithInterval(intervalIn(row, "score_without")),
      verdict: verdictShown(row.verdict, row.sure === "yes"),
    }));
  const legend =
    "Each agent played without each feature, against itself with it. The less it scores then, the more that feature is worth.";
  return rows.length > 0 ? [tableOf("balance", rows), legend] : [];
}

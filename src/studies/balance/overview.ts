// The tables that the terminal shows below the findings of `balance`.
import { intervalIn, rowsOf, type Table, tableOf } from "../../contract/table.js";
import { signed, withInterval } from "../../output/numbers.js";
import type { Block } from "../../output/terminal.js";
import { scoreWithInterval } from "../../output/words.js";
import { groupsOf } from "../../util/lists.js";
import { listOf } from "../../util/text.js";
import { verdictShown, worthOverview } from "../worth/tables.js";
import type { DealtVerdicts } from "./dealt-verdicts.js";

export function dealtOverview(dealt: readonly DealtVerdicts[], withVariant: boolean): Block[] {
  if (dealt.length === 0) return [];
  const tables = groupsOf(dealt, ({ question }) => question.table.kind).map(([, same]) => {
    const rows = same.flatMap(({ question: { variant, table }, appraisal }) =>
      worthOverview(appraisal.types, table, appraisal.measures.decks).map((row) => ({
        ...(withVariant && { variant: variant.name }),
        ...row,
      })),
    );
    return tableOf("worth", rows);
  });
  const hasFairCosts = dealt.some(({ question: { table } }) => table.hasArmies && table.kind !== "tiered");
  const added = listOf([...new Set(dealt.map(({ appraisal }) => appraisal.measures.decks.words.noun))], "or");
  const legend = `${hasFairCosts ? "A fair cost is what your table charges for a unit of that strength. " : ""}Worth is the ${added} that a type adds to a deck, against an average type. The 95% intervals are in brackets.`;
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
      ...(balance.columns.includes("margin_without") && {
        "lead without it":
          row.margin_without === null ? null : withInterval(intervalIn(row, "margin_without"), 2, signed),
      }),
      verdict: verdictShown(row.verdict, row.sure === "yes"),
    }));
  const less = balance.columns.includes("margin_without") ? "The lower its lead" : "The less it scores";
  const legend = `Each agent played without each feature, against itself with it. ${less} then, the more that feature is worth.`;
  return rows.length > 0 ? [tableOf("balance", rows), legend] : [];
}

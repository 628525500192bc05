import { intervalIn, type Row } from "../../contract/table.js";
import { variantInWords } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { grid } from "../charts/figure.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import { verdictChip, wordTable } from "../charts/verdicts.js";
import { type Content, markup } from "../html.js";
import { extremesOf, firstOf, labelled, NO_CHANGE, type Pictures, rowsIn, type Section } from "./reading.js";

const MOST_CHANGES = 8;

function effectCharts(evidence: readonly Row[]): Content[] {
  return groupsOf(evidence, ({ measure, opponent }) => JSON.stringify([measure, opponent])).map(([, rows]) => {
    const [{ measure, opponent }] = rows;
    const [shown, note] = extremesOf(
      MOST_CHANGES,
      rows.toSorted((a, b) => Number(b.effect) - Number(a.effect)),
      ({ effect }) => Number(effect),
    );
    const items = shown.map((row): Estimated => {
      const effect = intervalIn(row, "effect");
      return { label: String(row.change), ...effect, tone: effect.low > 0 ? "good" : effect.high < 0 ? "bad" : "open" };
    });
    const unit = measure === "score" ? "points" : "number";
    return intervalChart(`Against ${opponent}`, items, {
      measure: `change in ${measure}${unit === "points" ? ", in points" : ""}`,
      unit,
      marks: [NO_CHANGE],
      note,
    });
  });
}

export function claimsPictures(result: Result): Pictures {
  const claims = groupsOf(rowsIn(result, "claims"), ({ claim }) => claim);
  const sections = claims.map(([claim, verdicts]): Section => {
    const readings = firstOf(8, verdicts, ({ variant, verdict, reason }) => {
      const charts = grid(effectCharts(rowsIn(result, "evidence", { claim: Number(claim), variant })));
      return markup`<details ${variant === verdicts[0].variant && "open"}><summary>${variantInWords(String(variant))}: ${verdictChip(verdict)}</summary><p class="note">${String(reason)}</p>${charts}</details>`;
    });
    return [`Claim ${claim}`, [markup`<p>${String(verdicts[0].statement)}</p>`, ...readings]];
  });
  const { variant } = claims[0][1][0];
  const own = claims.map(([claim, [first]]) => [`${claim}. ${first.statement}`, verdictChip(first.verdict)]);
  const all = claims[0][1].map((row, i) => [
    variantInWords(String(row.variant)),
    ...claims.map(([, each]) => verdictChip(each[i].verdict)),
  ]);
  return {
    lead: wordTable(labelled({ variant }, "What the design claims"), undefined, ["claim", "verdict"], own),
    sections: [
      [
        "Under other rules",
        [
          all.length > 1 &&
            wordTable(
              "Each claim under each reading of the rules",
              undefined,
              ["rules", ...claims.map(([claim]) => `claim ${claim}`)],
              all,
            ),
        ],
      ],
      ...sections,
    ],
  };
}

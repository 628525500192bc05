import { intervalIn, type Row } from "../../contract/table.js";
import { pathInWords, variantInWords } from "../../output/words.js";
import type { Result } from "../../store/result.js";
import { member } from "../../util/json.js";
import { groupsOf } from "../../util/lists.js";
import { listOf } from "../../util/text.js";
import { chip, grid, note } from "../charts/figure.js";
import { type Estimated, intervalChart } from "../charts/intervals.js";
import { isBad, toneOf, wordTable } from "../charts/verdicts.js";
import { type Content, type Html, markup } from "../html.js";
import { extremesOf, firstOf, labelled, leadAxis, NO_CHANGE, type Pictures, rowsIn, type Section } from "./reading.js";

const MOST_CHANGES = 8;

const verdictChip = ({ verdict }: Row): Html => chip(String(verdict), toneOf(verdict));

/** What a reading of the rules is, or else what it sets. */
function meaningOf({ config, details }: Result, variant: string): string {
  const settings = Object.entries(member(config.variants, variant) ?? {});
  const changes = settings.map(([path, value]) => `${pathInWords(path)} is ${JSON.stringify(value)}`);
  return String(member(details.readings, variant) ?? listOf(changes));
}

function effectCharts({ game }: Result, evidence: readonly Row[]): Content[] {
  return groupsOf(evidence, ({ measure, opponent }) => JSON.stringify([measure, opponent])).map(([, rows]) => {
    const [{ measure, opponent }] = rows;
    const [shown, rest] = extremesOf(
      MOST_CHANGES,
      rows.toSorted((a, b) => Number(b.effect) - Number(a.effect)),
      ({ effect }) => Number(effect),
    );
    const items = shown.map((row): Estimated => {
      const effect = intervalIn(row, "effect");
      return { label: String(row.change), ...effect, tone: effect.low > 0 ? "good" : effect.high < 0 ? "bad" : "open" };
    });
    const unit = measure === "score" ? "points" : "number";
    const axis =
      measure === "margin"
        ? leadAxis(game.points, "change in the lead").measure
        : `change in ${measure}${unit === "points" ? ", in points" : ""}`;
    return intervalChart(`Against ${opponent}`, items, { measure: axis, unit, marks: [NO_CHANGE], note: rest });
  });
}

export function claimsPictures(result: Result): Pictures {
  const claims = groupsOf(rowsIn(result, "claims"), ({ claim }) => claim);
  const sections = claims.map(([claim, verdicts]): Section => {
    const draw = (row: Row, i: number): Html => {
      const charts = grid(effectCharts(result, rowsIn(result, "evidence", { claim: row.claim, variant: row.variant })));
      return markup`<details ${i === 0 && "open"}><summary>${variantInWords(String(row.variant))}: ${verdictChip(row)}</summary>${note(row.reason)}${charts}</details>`;
    };
    const readings = firstOf(8, verdicts, draw, isBad);
    return [`Claim ${claim}`, [markup`<p>${String(verdicts[0].statement)}</p>`, ...readings]];
  });
  const { variant } = claims[0][1][0];
  const own = claims.map(([claim, [first]]) => [`${claim}. ${first.statement}`, verdictChip(first)]);
  const all = claims[0][1].map((row, i) => [
    markup`<b>${variantInWords(String(row.variant))}</b><br><span class="note">${meaningOf(result, String(row.variant))}</span>`,
    ...claims.map(([, each]) => verdictChip(each[i])),
  ]);
  const head = ["rules", ...claims.map(([claim]) => `claim ${claim}`)];
  const readings = all.length > 1 && wordTable("Each claim under each reading of the rules", head, all);
  return {
    lead: wordTable(labelled({ variant }, "What the design claims"), ["claim", "verdict"], own),
    sections: [["Under other rules", [readings]], ...sections],
  };
}

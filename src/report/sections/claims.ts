import { intervalIn } from "../../contract/table.js";
import type { Result } from "../../store/result.js";
import { groupsOf } from "../../util/lists.js";
import { intervalChart } from "../charts/intervals.js";
import { markup } from "../html.js";
import { firstOf, rowsIn, type Section } from "./reading.js";

export function claimsSections(result: Result): Section[] {
  const evidence = rowsIn(result, "evidence");
  return groupsOf(rowsIn(result, "claims"), ({ claim }) => claim).map(([claim, verdicts]) => [
    `Claim ${claim}: ${verdicts[0].statement}`,
    firstOf(8, verdicts, ({ variant, verdict, reason }) => {
      const own = evidence.filter((row) => String(row.claim) === claim && row.variant === variant);
      // Of many changes, those that gain most against anyone.
      const changes = [
        ...new Set(own.toSorted((a, b) => Number(b.effect) - Number(a.effect)).map(({ change }) => change)),
      ];
      const charts = groupsOf(
        own.filter(({ change }) => changes.indexOf(change) < 8),
        ({ measure }) => measure,
      ).map(([measure, rows]) => {
        const items = rows.map((row) => ({
          label: String(row.change),
          series: `against ${row.opponent}`,
          ...intervalIn(row, "effect"),
        }));
        return intervalChart(
          `Effect on the ${measure}`,
          `change in ${measure}`,
          items,
          [0],
          changes.length > 8 ? `The best 8 of ${changes.length} changes, with 95% intervals.` : undefined,
        );
      });
      return markup`<details ${variant === verdicts[0].variant && "open"}><summary>${String(variant)}: <b>${String(verdict)}</b></summary><p>${String(reason)}</p>${charts}</details>`;
    }),
  ]);
}

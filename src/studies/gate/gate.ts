import type { Plan } from "../../config/plan.js";
import type { CheckConfig } from "../../config/schema/gate.js";
import { InputError } from "../../contract/errors.js";
import { columnProblems } from "../../engine/columns.js";
import { exampleGames } from "../../engine/example-games.js";
import type { Study } from "../../engine/study.js";
import { percent } from "../../output/numbers.js";
import { counted } from "../../util/text.js";
import { balanceProblems } from "../balance/features.js";
import { checkBalance } from "./balance-check.js";
import { Baselines } from "./baselines.js";
import { type Context, decide, type Decision, jobFor } from "./check.js";
import { rangeJudge, sprtJudge } from "./judges.js";
import { gateTables } from "./tables.js";
import { type GateDetails, overall, resultOf } from "./verdicts.js";

/** With `update`, baselines are measured and stored rather than checked. */
export async function gateStudy(plan: Plan, update = false): Promise<Study<GateDetails>> {
  const { gate } = plan.config;
  if (!gate)
    throw new InputError(
      plan.source.describe({ path: ["gate"], message: 'missing; expected { "checks": [ … ] }, as in docs/gate.md' }),
    );
  plan.source.refuse(
    gate.checks.flatMap((check, i) => {
      const path = ["gate", "checks", i];
      return check.type === "range"
        ? columnProblems(plan, check.column, path)
        : check.type === "balance"
          ? balanceProblems(plan, path)
          : [];
    }),
  );
  const baselines = await Baselines.open(
    plan,
    gate.checks.filter((check) => check.type === "baseline"),
    update,
  );
  const all = plan.variants.flatMap((variant) => gate.checks.map((check) => ({ variant, check })));

  const run = async (context: Context, check: CheckConfig): Promise<Decision> => {
    if (check.type === "balance") return checkBalance(context, check);
    if (check.type === "baseline") return baselines.run(context, check);
    const judge = check.type === "sprt" ? sprtJudge(check) : rangeJudge(check);
    return decide(context, [jobFor(context, [check.agent, check.opponent])], ([tally]) => judge(tally));
  };

  return {
    name: "gate",
    files: ["checks.csv", "path.csv"],
    options: { update, baselines: baselines.digests() },
    disposable: true,
    async answer(session) {
      const decisions: Decision[] = [];
      for (const { variant, check } of all) {
        session.expect(gate.maxGames * (all.length - decisions.length));
        decisions.push(await run({ plan, variant, session, maxGames: gate.maxGames }, check));
      }
      const written = await baselines.save();
      const checks = all.map(({ check, variant }, i) => resultOf(i + 1, check, variant.name, decisions[i]));
      const verdict = overall(checks);
      const falseAlarm = Math.min(
        1,
        all.reduce((sum, { check }) => sum + ("beta" in check ? check.beta : check.alpha), 0),
      );
      const closing =
        `The gate ${{ pass: "passes", fail: "fails", undecided: "is undecided" }[verdict]}. ` +
        `Over its ${counted(all.length, "check")}, the chance of a false alarm is at most ${percent(falseAlarm, falseAlarm < 0.01 ? 3 : 1)}.`;
      const lines = checks.map(({ summary }) => summary);
      return {
        tables: gateTables(checks, decisions),
        findings: [closing, ...lines],
        warnings: [],
        display: [lines.join("\n"), [closing, ...written.map((file) => `Wrote ${file}.`)].join("\n")],
        details: { verdict, falseAlarm, checks },
        games: await exampleGames(
          session,
          decisions.flatMap(({ played }) => played),
        ),
      };
    },
  };
}

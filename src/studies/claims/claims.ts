import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { type Row, tableOf } from "../../contract/table.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { toolsOf, USUAL_GAME } from "../../games/registry.js";
import type { DesignClaims } from "../../games/tools/claims.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import { grouped, listOf, quoted } from "../../util/text.js";
import { type Cast, Experiments } from "./experiments.js";
import { evidenceRows, situationRows } from "./rows.js";
import { acrossVariants, type ClaimVerdict, combined, judgeAgainst } from "./verdicts.js";

/** Every pair's result is kept until its variant is judged, and there are about a hundred matchups to a variant. */
const MOST_GAMES = 400_000;
const MOST_VARIANTS = 200;

export interface ClaimsOptions {
  readonly agent?: string;
  readonly against?: readonly string[];
  readonly negligible?: number;
}

interface ClaimsDetails {
  readonly negligible: number;
  readonly statements: readonly string[];
}

/** What is played when no config is given. */
export function usualClaimsConfig(): object {
  const { name } = USUAL_GAME;
  const { subject, variants } = toolsOf(USUAL_GAME).claims as DesignClaims;
  return { name, game: name, agents: { [subject]: { type: subject } }, variants };
}

async function castOf(
  plan: Plan,
  design: DesignClaims,
  variant: Variant,
  { agent = design.subject, against = design.opponents }: ClaimsOptions,
): Promise<Cast> {
  const subject = await agentNamed(plan, variant.settings, agent, "--agent");
  if (subject.type !== design.subject)
    throw new InputError(
      `--agent: the claims are about the type ${quoted(design.subject)}, and ${quoted(agent)} is ${quoted(subject.type)}`,
    );
  const opponents = await Promise.all(
    against.map(async (name) => [name, await agentNamed(plan, variant.settings, name, "--against")] as const),
  );
  return { variant, subjectName: agent, subject, opponents: new Map(opponents) };
}

export async function claimsStudy(
  plan: Plan,
  { agent, against, negligible = 0.1 }: ClaimsOptions = {},
): Promise<Study<ClaimsDetails>> {
  const design = toolsOf(plan.game).claims;
  if (!design)
    throw new InputError(
      plan.source.describe({
        path: ["game"],
        message: `${plan.game.name} comes with no claims to test; balance, tune and gate work on any game`,
      }),
    );
  if (!(negligible > 0 && negligible < 1))
    throw new InputError(`--negligible: expected a change in score between 0 and 1, found ${negligible}`);
  if (plan.config.games > MOST_GAMES)
    plan.source.refuse([{ path: ["games"], message: `for claims, the limit is ${grouped(MOST_GAMES)}` }]);
  if (plan.variants.length > MOST_VARIANTS)
    plan.source.refuse([{ path: ["variants"], message: `for claims, the limit is ${MOST_VARIANTS}` }]);
  const casts = await Promise.all(plan.variants.map((variant) => castOf(plan, design, variant, { agent, against })));
  const planned = casts.map((cast) => new Experiments(plan, cast, design.claims));

  return {
    name: "claims",
    files: ["claims.csv", "evidence.csv", "situations.csv"],
    options: { agent, against, negligible },
    async answer(session) {
      session.expect(planned.reduce((sum, { games }) => sum + games, 0));
      const results = design.claims.map(() => ({
        verdicts: new Map<string, ClaimVerdict>(),
        lines: [] as string[],
        claims: [] as Row[],
        evidence: [] as Row[],
      }));
      const situations: Row[] = [];
      const unchanged: { job: Job; tally: Tally }[] = [];
      for (const [v, experiments] of planned.entries()) {
        const { name: variant, swept } = plan.variants[v];
        const played = await experiments.play(session);
        unchanged.push(...played.unchanged);
        for (const [i, claim] of design.claims.entries()) {
          const byOpponent = [...(played.evidence.get(claim) ?? [])];
          const { verdict, reason } = combined(
            new Map(byOpponent.map(([opponent, evidence]) => [opponent, judgeAgainst(claim, evidence, negligible)])),
          );
          const labels = { claim: i + 1, variant, ...swept };
          results[i].verdicts.set(variant, verdict);
          results[i].lines.push(`  ${planned.length > 1 ? `${variant}: ` : ""}${verdict}. ${reason}`);
          results[i].claims.push({ ...labels, verdict, reason, statement: claim.statement });
          results[i].evidence.push(...byOpponent.flatMap(([, evidence]) => evidenceRows(evidence, labels)));
          situations.push(...byOpponent.flatMap(([, evidence]) => situationRows(evidence, labels)));
        }
      }
      const findings = design.claims.map(
        ({ statement }, i) => `Claim ${i + 1}, “${statement.slice(0, -1)}”: ${acrossVariants(results[i].verdicts)}.`,
      );
      const method = `Tested: ${casts[0].subjectName}, against ${listOf([...casts[0].opponents.keys()])}. A change in score of up to ${negligible} counts as negligible; intervals are 95%.`;
      return {
        tables: [
          tableOf(
            "claims",
            results.flatMap(({ claims }) => claims),
          ),
          tableOf(
            "evidence",
            results.flatMap(({ evidence }) => evidence),
          ),
          tableOf("situations", situations),
        ],
        findings: [...findings, method],
        warnings: [],
        display: [...findings.map((finding, i) => [finding, ...results[i].lines].join("\n")), method],
        details: { negligible, statements: design.claims.map(({ statement }) => statement) },
        games: await exampleGames(session, unchanged),
      };
    },
  };
}

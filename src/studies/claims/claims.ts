import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { tableOf } from "../../contract/table.js";
import { capped, rerunOf } from "../../engine/answers.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { isLanes, lanes } from "../../games/lanes/game.js";
import type { DesignClaims } from "../../games/lanes/tools/claim-types.js";
import { designClaims } from "../../games/lanes/tools/claims.js";
import { inPoints, seated } from "../../output/words.js";
import type { Job } from "../../runner/job.js";
import type { Tally } from "../../runner/tally/tally.js";
import { member } from "../../util/json.js";
import { groupsOf } from "../../util/lists.js";
import { grouped, listOf, quoted } from "../../util/text.js";
import { seatAgainst } from "../search/jobs.js";
import { claimsAnswers, MOST_GAMES, type Tested } from "./answers.js";
import { Experiments, type Lineup } from "./experiments.js";
import { claimsTables } from "./rows.js";
import { combined, judgeAgainst } from "./verdicts.js";

const MOST_VARIANTS = 200;
const design: DesignClaims = designClaims;

/** What `claims` takes. */
export interface ClaimsOptions {
  /** The config's agent to test. Default: its agent of the type `documented`. */
  readonly agent?: string;
  /** The opponents, by name or type. Default: `documented` and `greedy`. */
  readonly against?: readonly string[];
  /** A change in score that hardly matters. Default: 0.1. */
  readonly negligible?: number;
}

/** What only the result of `claims` has. */
export interface ClaimsDetails {
  /** What each of the design's variants means. */
  readonly readings: Readonly<Record<string, string>>;
  /** The change in score that counted as none. */
  readonly negligible: number;
  /** The claims, in their order. */
  readonly statements: readonly string[];
  /** The agent that was tested. */
  readonly agent: string;
}

/** What is played when no config is given. */
export function usualClaimsConfig(): object {
  const { name } = lanes;
  const { subject, variants } = design;
  return { name, game: name, agents: { [subject]: { type: subject } }, variants };
}

async function lineupOf(plan: Plan, variant: Variant, options: ClaimsOptions): Promise<Lineup> {
  const { agents } = variant.settings;
  const ofItsType = Object.keys(agents).filter((name) => agents[name].type === design.subject);
  const agent =
    options.agent ?? (ofItsType.includes(design.subject) ? design.subject : (ofItsType[0] ?? design.subject));
  // Where the config has no agent by the type's name, the design's "against itself" means the one that is tested.
  const against =
    options.against ??
    design.opponents.map((name) => (name === design.subject && !Object.hasOwn(agents, name) ? agent : name));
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

export async function claimsStudy(plan: Plan, options: ClaimsOptions = {}): Promise<Study<ClaimsDetails>> {
  const { agent, against, negligible = 0.1 } = options;
  const flags = { agent, against, negligible: options.negligible };
  if (!isLanes(plan.game)) {
    const message = `${plan.game.name} comes with no claims to test; balance, tune and gate work on any game`;
    plan.source.refuse([{ path: ["game"], message }]);
  }
  if (!(negligible > 0 && negligible < 1))
    throw new InputError(`--negligible: expected a change in score between 0 and 1, found ${negligible}`);
  if (plan.config.games > MOST_GAMES)
    plan.source.refuse([{ path: ["games"], message: `for claims, the limit is ${grouped(MOST_GAMES)}` }]);
  if (plan.variants.length > MOST_VARIANTS)
    plan.source.refuse([{ path: ["variants"], message: `for claims, the limit is ${MOST_VARIANTS}` }]);
  const lineups = await Promise.all(plan.variants.map((variant) => lineupOf(plan, variant, options)));
  const planned = lineups.map((lineup) => new Experiments(plan, lineup, design.claims));

  return {
    name: "claims",
    files: ["claims.csv", "evidence.csv", "situations.csv"],
    options: { agent, against, negligible },
    flags,
    judging: {
      variants: lineups.map(({ variant, subjectName, subject }) => ({
        ...variant,
        settings: { ...variant.settings, agents: { ...variant.settings.agents, [subjectName]: subject } },
      })),
      selfPlay: { agent: lineups[0].subjectName, games: planned.reduce((sum, { games }) => sum + games, 0) },
    },
    async answer(session) {
      const tested: Tested[][] = [];
      const unchanged: { job: Job; tally: Tally }[] = [];
      for (const [v, experiments] of planned.entries()) {
        session.expect(planned.slice(v).reduce((sum, { games }) => sum + games, 0));
        const played = await experiments.play(session, negligible);
        unchanged.push(...played.unchanged);
        tested.push(
          design.claims.map((claim, i) => {
            const evidence = played.evidence.filter((each) => each.claim === claim);
            const groups =
              evidence.length > 0
                ? groupsOf(evidence, ({ opponent }) => opponent)
                : [[lineups[v].subjectName, []] as const];
            const byOpponent = new Map(groups.map(([name, own]) => [name, judgeAgainst(claim, own, negligible)]));
            const variant = plan.variants[v].name;
            return {
              claim,
              number: i + 1,
              variant,
              byOpponent,
              evidence: groups.flatMap(([, own]) => own),
              ...combined(byOpponent),
            };
          }),
        );
      }
      const { subjectName, opponents } = lineups[0];
      const meetings = groupsOf([...opponents.keys()], (name) => seatAgainst(plan, subjectName, name)).map(
        ([seat, names]) => `${seated(subjectName, plan.config.swapSeats, Number(seat) + 1)}, against ${listOf(names)}`,
      );
      const hasLeads = unchanged.some(({ tally }) => tally.stakes !== undefined);
      const method = `Tested: ${meetings.join("; ")}. For claim 1, a change in score of up to ${inPoints(negligible)} counts as negligible.${hasLeads ? " A change in the lead counts as the score that it would be worth in an even game." : ""}`;
      const isUsual = ({ name }: Variant): boolean =>
        JSON.stringify(plan.config.variants?.[name]) === JSON.stringify(member(design.variants, name));
      const readings = Object.fromEntries(
        plan.variants.filter(isUsual).map(({ name }) => [name, design.readings[name]]),
      );
      const overview = tested.map((own) => ({
        variant: own[0].variant,
        ...Object.fromEntries(own.map(({ number, verdict }) => [`claim ${number}`, verdict])),
      }));
      const meanings = Object.entries(readings).flatMap(([name, meaning]) => (meaning ? `${name}: ${meaning}` : []));
      const answers = claimsAnswers(tested, readings, plan.config.games, rerunOf(plan, "claims", flags));
      const statements = design.claims.map(({ statement }) => statement);
      return {
        tables: claimsTables(tested, plan.variants),
        answers: capped(answers, "claims"),
        warnings: [],
        display: [...(tested.length > 1 ? [tableOf("claims", overview)] : []), [...meanings, method].join("\n")],
        details: { readings, negligible, statements, agent: subjectName },
        games: await exampleGames(session, unchanged),
      };
    },
  };
}

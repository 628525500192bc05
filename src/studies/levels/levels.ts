import { join } from "node:path";
import { nextOn } from "../../config/notes.js";
import type { Plan } from "../../config/plan.js";
import { cellOf, type Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { isPlayedWhole } from "../../contract/game.js";
import { intervalCells, tableOf } from "../../contract/table.js";
import { type Advice, flagsOf } from "../../engine/answers.js";
import { type Doubt, doubtAbout } from "../../engine/evidence.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { actionPointsDial } from "../../games/lanes/tools/levelling.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Answer } from "../../output/answer.js";
import { plainNumber, withInterval } from "../../output/numbers.js";
import { inPercent } from "../../output/words.js";
import { type Job, collecting } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { type Tally, gamesOf } from "../../runner/tally/tally.js";
import { type Estimate, placeOf } from "../../stats/intervals.js";
import type { JsonObject } from "../../util/json.js";
import { counted, listOf } from "../../util/text.js";
import { Evaluator } from "../search/evaluator.js";
import { noSearchVerdict, type Retry, retryOf } from "../search/findings.js";
import { foundConfig, MATCHUPS_ONLY } from "../search/found-config.js";
import { freeName, jobOf, type NamedAgent, opposite, seatAgainst } from "../search/jobs.js";
import { agentOf, budgetOf, type SearchOptions, variantOf } from "../search/options.js";
import { weakeningDials } from "./dials.js";
import { type Fit, type LevelSearch, fitLevel } from "./search.js";

const BUDGET_FOR_A_LEVEL = 120_000;
const MOST_LEVELS = 20;
/** A level is met if the player's win rate is surely this near to its target. */
const TOLERANCE = 0.02;
/** Of the budget, for trying the levels on fresh games. */
const TRIAL_SHARE = 0.2;

/** What `levels` takes. */
export interface LevelsOptions extends SearchOptions {
  /** The agent that stands in for a person. */
  readonly player?: string;
  /** For each level, the share of games that the player should win, in percent. */
  readonly wins?: readonly number[];
}

/** What only the result of `levels` has. */
export interface LevelsDetails {
  /** Each level as an agent, written with `like`. */
  readonly levels: Readonly<Record<string, JsonObject>>;
  /** Played in all. */
  readonly games: number;
}

interface Level extends Fit {
  readonly name: string;
  readonly target: number;
  readonly tally: Tally;
  readonly rate: Estimate;
  readonly doubt?: Doubt;
  readonly verdict: "met" | "unclear" | "out of reach";
}

function settingInWords(changes: JsonObject): string {
  const { loadout, ...options } = changes;
  const parts = Object.entries({ ...options, ...(loadout as object) }).map(([key, value]) => `${key} ${cellOf(value)}`);
  return parts.join(", ") || "as it is";
}

async function playerOf(plan: Plan, { settings }: Variant, name: string | undefined): Promise<AgentSpec> {
  if (name !== undefined) return agentNamed(plan, settings, name, "--player");
  const { value } = await plan.resolver.resolve({
    ...settings,
    agents: { player: { type: "greedy", mistakeRate: 0.2 } },
  });
  if (value) return value.agents.player;
  throw new InputError(
    `greedy can't play ${plan.game.name}, so name the agent that stands in for a person, with --player`,
  );
}

function levelAnswer(
  { name, target, rate, verdict, changes, tally, doubt }: Level,
  agent: string,
  retry: Retry,
  cure: Advice,
): Answer {
  if (doubt) return noSearchVerdict("default", name, doubt, retry);
  const wins = inPercent(rate.value);
  const wanted = `${plainNumber(Number((100 * target).toPrecision(6)))}%`;
  const setting = settingInWords(changes);
  const evidence = `The player wins ${withInterval(rate)} of ${counted(gamesOf(tally), "fresh game")}.`;
  const what = `${agent}${Object.keys(changes).length > 0 ? " with" : ""} ${setting}`;
  const met: Answer = {
    kind: "level",
    headline: `${name} is ${what}: the player wins ${wins}.`,
    advice: null,
    next: null,
    evidence,
    sure: true,
  };
  if (verdict === "met") return met;
  if (verdict === "unclear") {
    const headline = `${name} is ${what}: the player wins ${wins}, which may be more than 2 points from ${wanted}.`;
    return { ...met, headline, ...retry(4), sure: false };
  }
  return {
    ...met,
    headline: `${name} is out of reach: the nearest is ${what}, where the player wins ${wins} and not ${wanted}.`,
    ...(rate.value > target
      ? cure
      : { advice: "Even a random AI doesn't lose so often to this player. Choose a better player." }),
  };
}

function headlineOf(levels: readonly Level[]): string {
  const names = listOf(levels.map(({ name }) => name));
  const met = levels.filter(({ verdict }) => verdict === "met").length;
  const rates = listOf(levels.map(({ rate }) => inPercent(rate.value)));
  if (met === 0) return levels.length === 1 ? `${names} is not surely on target.` : "No level is surely on target.";
  if (met < levels.length) return `${met} of ${levels.length} levels ${met === 1 ? "is" : "are"} surely on target.`;
  if (met > 3) return `All ${met} levels are ready.`;
  return `${names} ${met === 1 ? "is" : "are"} ready: the player wins ${rates} of games.`;
}

export async function levelsStudy(plan: Plan, options: LevelsOptions = {}): Promise<Study<LevelsDetails>> {
  const { game, config } = plan;
  const variant = variantOf(plan, options.variant);
  const agent = agentOf(plan, options.agent);
  const wins = [...new Set(options.wins ?? [80, 50, 20])].sort((a, b) => b - a);
  if (wins.length === 0 || wins.length > MOST_LEVELS || !wins.every((share) => share >= 0 && share <= 100))
    throw new InputError(`--wins: expected 1 to ${MOST_LEVELS} shares from 0 to 100, such as 80,50,20`);
  if (wins.every((share) => share < 1) && wins[0] > 0)
    throw new InputError(`--wins: these are in percent; did you mean ${wins.map((share) => Math.round(100 * share))}?`);
  const names = wins.length === 3 ? ["easy", "normal", "hard"] : wins.map((_, i) => `level-${i + 1}`);
  const budget = budgetOf(options, BUDGET_FOR_A_LEVEL * wins.length, 200 * wins.length);
  const spec = variant.settings.agents[agent];
  const { rules } = variant.settings;
  const base = names.includes(agent) ? `${agent}-original` : agent;
  const player: NamedAgent = [
    freeName(options.player !== undefined && Object.hasOwn(config.agents, options.player) ? options.player : "player", [
      base,
      ...names,
    ]),
    await playerOf(plan, variant, options.player),
  ];
  const seat = opposite(seatAgainst(plan, agent, options.player), config.swapSeats);
  const job = (changes: JsonObject, name = base): Job =>
    jobOf(plan, variant, player, [name, { ...spec, ...changes }], seat);
  const search: LevelSearch = {
    job,
    // From the other side, the agent's losses are the player's wins.
    winRate: (tally, z) => rateOf(seat === 0 ? tally : { ...tally, pairs: tally.pairs.toReversed() }, "win_rate", z),
    stronger: isLanes(game) ? actionPointsDial(spec, rules as LanesRules) : [],
    weaker: weakeningDials(game, spec, rules),
  };
  const flags = { agent, variant: options.variant };
  const retry = retryOf(plan, "levels", budget, (larger) => ({
    ...flags,
    player: options.player,
    wins,
    budget: larger,
  }));
  const cure =
    spec.type === "documented"
      ? {
          advice: "Search for changes that make the AI stronger.",
          next: nextOn(plan, "improve", ...flagsOf({ ...flags, "no-tricks": true })),
        }
      : { advice: "The AI must be stronger for that. Let it think more, or tune its options.", next: null };

  return {
    name: "levels",
    files: ["levels.csv", "levels.json"],
    options: { agent, budget, wins, player: options.player, variant: options.variant },
    async answer(session) {
      session.expect(budget);
      const evaluator = new Evaluator(session, config.seed);
      const fits: Fit[] = [];
      for (const [i, share] of wins.entries()) {
        fits.push(
          await fitLevel(evaluator, search, share / 100, Math.floor(((1 - TRIAL_SHARE) * budget) / wins.length)),
        );
        session.best = `${names[i]} is ${settingInWords(fits[i].changes)}`;
      }
      const jobs = fits.map(({ changes }, i) => collecting(job(changes, names[i]), { examples: true }));
      const tallies = await evaluator.play(
        jobs.map((each) => [each]),
        Math.min(100_000, Math.floor((TRIAL_SHARE * budget) / 2 / wins.length)),
      );
      const levels = fits.map((fit, i): Level => {
        const [tally] = tallies[i];
        const target = wins[i] / 100;
        const rate = search.winRate(tally);
        const doubt = doubtAbout(tally, "figure");
        const lies = doubt ? "across" : placeOf(rate, target - TOLERANCE, target + TOLERANCE);
        return {
          ...fit,
          name: names[i],
          target,
          tally,
          rate,
          doubt,
          verdict: lies === "within" ? "met" : lies === "outside" && fit.isBeyond ? "out of reach" : "unclear",
        };
      });
      const file = session.out === undefined || isPlayedWhole(game) ? undefined : join(session.out, "levels.json");
      const lead: Answer = {
        kind: "levels",
        headline: headlineOf(levels),
        advice: `levels.json has ${levels.length > 1 ? "them" : "it"}.${file ? ` Try ${names[0]} yourself.` : ""}`,
        next: file ? ["play", ...flagsOf({ config: file, agent: names[0], seat: seat + 1 })] : null,
        evidence: `The player is ${options.player ?? "greedy with a mistakeRate of 0.2"}, which only stands in for a person. Real players may win more or less often.`,
        sure: levels.every(({ verdict }) => verdict !== "unclear"),
      };
      const written = Object.fromEntries(levels.map(({ name, changes }) => [name, { like: base, ...changes }]));
      const rematch = {
        ...MATCHUPS_ONLY,
        // `play` takes the first agent, unless it is told another.
        agents: { ...written, [base]: spec, [player[0]]: player[1] },
        matchups: jobs.map(({ spec }) => spec.names),
      };
      const rows = levels.map(({ name, target, changes, tally, rate, verdict }) => ({
        level: name,
        target,
        setting: settingInWords(changes),
        games: gamesOf(tally),
        ...intervalCells("player_win_rate", rate),
        verdict,
      }));
      return {
        tables: [tableOf("levels", rows)],
        answers: [
          lead,
          ...levels
            .toSorted((a, b) => Number(a.verdict === "met") - Number(b.verdict === "met"))
            .map((level) => levelAnswer(level, agent, retry, cure)),
        ],
        warnings: variant.warnings,
        display: [],
        details: { levels: written, games: session.played },
        texts: { "levels.json": await foundConfig(plan, session.out, "levels", variant.settings, rematch) },
        games: await exampleGames(
          session,
          jobs.map((each, i) => ({ job: each, tally: tallies[i][0] })),
        ),
      };
    },
  };
}

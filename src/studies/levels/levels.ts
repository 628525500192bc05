import { join } from "node:path";
import type { Plan } from "../../config/plan.js";
import { seatsUnder } from "../../config/seats.js";
import { cellOf, type Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { isPlayedWhole } from "../../contract/game.js";
import { intervalCells, tableOf } from "../../contract/table.js";
import { type Advice, finding, flagsOf, moreBudget, noSearchVerdict, rerunOf } from "../../engine/answers.js";
import { type Doubt, doubtAbout } from "../../engine/evidence.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { actionPointsDial } from "../../games/lanes/tools/levelling.js";
import type { AgentSpec } from "../../match/spec.js";
import type { Answer } from "../../output/answer.js";
import { exactPercent, inPercent, pathInWords, scoreWithInterval } from "../../output/words.js";
import { collecting, type Job } from "../../runner/job.js";
import { rateOf } from "../../runner/tally/figures.js";
import { gamesOf, type Tally } from "../../runner/tally/tally.js";
import { type Estimate, placeOf } from "../../stats/intervals.js";
import type { JsonObject } from "../../util/json.js";
import { counted, listOf } from "../../util/text.js";
import { Evaluator } from "../search/evaluator.js";
import { foundConfig, MATCHUPS_ONLY } from "../search/found-config.js";
import { freeName, jobOf, type NamedAgent, opposite, seatAgainst } from "../search/jobs.js";
import { agentOf, budgetOf, ifWritten, type SearchOptions, type SearchRun, variantOf } from "../search/options.js";
import { weakeningDials } from "./dials.js";
import { type Fit, fitLevel, type LevelSearch } from "./search.js";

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
  readonly job: Job;
  readonly tally: Tally;
  readonly rate: Estimate;
  readonly doubt?: Doubt;
  readonly verdict: "met" | "unclear" | "out of reach";
}

/** `named` puts the key of an option into words. */
function settingOf(changes: JsonObject, named: (key: string) => string = String): string {
  const { loadout, ...options } = changes;
  const entries = Object.entries({ ...options, ...(loadout as object) });
  return entries.map(([key, value]) => `${named(key)} ${cellOf(value)}`).join(", ") || "as it is";
}

async function playerOf(plan: Plan, { settings }: Variant, name: string | undefined): Promise<AgentSpec> {
  if (name !== undefined) return agentNamed(plan, settings, name, "--player");
  const player = { type: "greedy", mistakeRate: 0.2 };
  const { value } = await plan.resolver.resolve({ ...settings, agents: { player } });
  if (value) return value.agents.player;
  throw new InputError(
    `greedy can't play ${plan.game.name}, so name the agent that stands in for a person, with --player`,
  );
}

/** With more than two seats, the player needn't come first to beat the level. */
const winning = ({ places }: Tally): string => (places ? "places above it in" : "wins");

/** `cure` is for an agent that is too weak. */
function levelAnswer(level: Level, agent: string, run: SearchRun, cure: Advice): Answer {
  const { name, target, rate, verdict, changes, tally, doubt } = level;
  if (doubt) return noSearchVerdict("default", name, doubt, run);
  const wins = `the player ${winning(tally)} ${inPercent(rate.value)}`;
  const wanted = exactPercent(target);
  const evidence = `The player ${winning(tally)} ${scoreWithInterval(rate)} of ${counted(gamesOf(tally), "fresh game")}.`;
  const what = `${agent}${Object.keys(changes).length > 0 ? " with" : ""} ${settingOf(changes, pathInWords)}`;
  if (verdict === "met") return finding("level", `${name} is ${what}: ${wins}.`, evidence);
  if (verdict === "unclear") {
    const headline = `${name} is ${what}: ${wins}, which may be more than 2 points from ${wanted}.`;
    return finding("level", headline, evidence, { ...moreBudget(4, run), sure: false });
  }
  const headline = `${name} is out of reach: the nearest is ${what}, where ${wins} and not ${wanted}.`;
  const advice = "Even a random AI doesn't lose so often to this player. Choose a better player.";
  return finding("level", headline, evidence, rate.value > target ? cure : { advice });
}

function headlineOf(levels: readonly Level[]): string {
  const names = listOf(levels.map(({ name }) => name));
  const met = levels.filter(({ verdict }) => verdict === "met").length;
  const rates = listOf(levels.map(({ rate }) => inPercent(rate.value)));
  if (met === 0) return levels.length === 1 ? `${names} is not surely on target.` : "No level is surely on target.";
  if (met < levels.length) return `${met} of ${levels.length} levels ${met === 1 ? "is" : "are"} surely on target.`;
  if (met > 3) return `All ${met} levels are ready.`;
  return `${names} ${met === 1 ? "is" : "are"} ready: the player ${winning(levels[0].tally)} ${rates} of games.`;
}

export async function levelsStudy(plan: Plan, options: LevelsOptions = {}): Promise<Study<LevelsDetails>> {
  const { game, config } = plan;
  const variant = variantOf(plan, options.variant);
  if (seatsUnder(game, variant.settings) === 1)
    throw new InputError(
      `levels makes opponents, but ${game.name} has one seat; to set how hard it is, tune its rules to a target of "first_place_rate" or "own_score_mean"`,
    );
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
  const playerName = Object.keys(config.agents).find((name) => name === options.player) ?? "player";
  const player: NamedAgent = [freeName(playerName, [base, ...names]), await playerOf(plan, variant, options.player)];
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
  const subject = { agent, variant: options.variant };
  const flags = { ...subject, player: options.player, wins: wins.join(), budget: options.budget };
  const improve = rerunOf(plan, "improve", subject);
  const cure =
    spec.type === "documented"
      ? { advice: "Search for changes that make the AI stronger.", next: improve("--no-tricks") }
      : { advice: "The AI must be stronger for that. Let it think more, or tune its options.", next: null };

  return {
    name: "levels",
    files: ["levels.csv", "levels.json"],
    options: { agent, budget, wins, player: options.player, variant: options.variant },
    flags,
    async answer(session) {
      const run = { rerun: rerunOf(plan, "levels", flags), budget, out: session.out };
      session.expect(budget);
      const evaluator = new Evaluator(session, config.seed);
      const fits: Fit[] = [];
      const budgetOfEach = Math.floor(((1 - TRIAL_SHARE) * budget) / wins.length);
      for (const [i, share] of wins.entries()) {
        fits.push(await fitLevel(evaluator, search, share / 100, budgetOfEach));
        session.best = `${names[i]} is ${settingOf(fits[i].changes, pathInWords)}`;
      }
      const jobs = fits.map(({ changes }, i) => collecting(job(changes, names[i]), { examples: true }));
      const trialPairs = Math.min(100_000, Math.floor((TRIAL_SHARE * budget) / 2 / wins.length));
      const tallies = await evaluator.playAll(jobs, trialPairs);
      const levels = fits.map((fit, i): Level => {
        const tally = tallies[i];
        const target = wins[i] / 100;
        const rate = search.winRate(tally);
        const doubt = doubtAbout(tally, "figure");
        const lies = doubt ? "across" : placeOf(rate, target - TOLERANCE, target + TOLERANCE);
        const verdict = lies === "within" ? "met" : lies === "outside" && fit.isBeyond ? "out of reach" : "unclear";
        return { ...fit, name: names[i], target, job: jobs[i], tally, rate, doubt, verdict };
      });
      const file = session.out === undefined || isPlayedWhole(game) ? undefined : join(session.out, "levels.json");
      const lead: Answer = {
        kind: "levels",
        headline: headlineOf(levels),
        advice: ifWritten(
          run,
          `levels.json has ${levels.length > 1 ? "them" : "it"}.${file ? ` Try ${names[0]} yourself.` : ""}`,
        ),
        next: file ? ["play", ...flagsOf({ config: file, agent: names[0], seat: seat + 1 })] : null,
        evidence: `The player is ${options.player ?? "greedy with a mistake rate of 0.2"}, which only stands in for a person. Real players may win more or less often.`,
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
        setting: settingOf(changes),
        games: gamesOf(tally),
        ...intervalCells("player_win_rate", rate),
        verdict,
      }));
      const unmetFirst = levels.toSorted((a, b) => Number(a.verdict === "met") - Number(b.verdict === "met"));
      return {
        tables: [tableOf("levels", rows)],
        answers: [lead, ...unmetFirst.map((level) => levelAnswer(level, agent, run, cure))],
        warnings: variant.warnings,
        display: [],
        details: { levels: written, games: session.played },
        texts: { "levels.json": await foundConfig(plan, session.out, "levels", variant.settings, rematch) },
        games: await exampleGames(session, levels),
      };
    },
  };
}

import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { intervalCells, type Row, tableOf } from "../../contract/table.js";
import { rerunOf } from "../../engine/answers.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { editor } from "../../games/lanes/tools/editor.js";
import { describeStrategy } from "../../games/lanes/tools/export.js";
import { markdownText } from "../../output/safe-text.js";
import { collecting } from "../../runner/job.js";
import { WINS } from "../../runner/tally/measure.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { Z95 } from "../../stats/intervals.js";
import { quoted, suggestion } from "../../util/text.js";
import { fixedDeck } from "../exploit/search.js";
import { Evaluator } from "../search/evaluator.js";
import { foundConfig, NO_VARIANTS } from "../search/found-config.js";
import { scoreIn, seatAgainst } from "../search/jobs.js";
import { agentOf, budgetOf, type SearchOptions, variantOf } from "../search/options.js";
import { comparisons, holdoutOf, validationRows } from "../search/validation.js";
import { improvementAnswers, isGain } from "./answers.js";
import { type EditOptions, type Edits, EditSearch, type Opponent } from "./search.js";

const BUDGET = 3_000_000;
/** Of the budget, for the trials on fresh games: of the result, and of each step towards it. */
const TRIAL_SHARE = 0.04;
/** The most that each of the two searches for tricks in the validation gets. */
const TRICK_BUDGET = 500_000;

/** What `improve` takes. */
export interface ImproveOptions extends SearchOptions {
  /** By default the agent as it was, and `greedy`. */
  readonly against?: readonly string[];
  /** The parts to leave alone: `opening`, `weights`, `dispatch`, or a procedure's name. */
  readonly keep?: readonly string[];
  /** With false, it seeks strength alone. */
  readonly tricks?: boolean;
}

/** What only the result of `improve` has. */
export interface ImproveDetails {
  /** What fresh games showed. Without a gain, improved.json has the agent as it was. */
  readonly outcome: "gain" | "no gain";
  /** Its name. */
  readonly agent: string;
  /** The improved agent, as a config writes it. */
  readonly improved: Readonly<Record<string, unknown>>;
  /** Played in all. */
  readonly games: number;
}

async function editOptionsOf(plan: Plan, variant: Variant, options: ImproveOptions): Promise<EditOptions> {
  const agent = agentOf(plan, options.agent);
  const spec = variant.settings.agents[agent];
  if (!isLanes(plan.game) || spec.type !== editor.type)
    throw new InputError(
      `improve works on the documented AI of Lanes, and ${quoted(agent)} is of the type ${quoted(spec.type)}; \`tune\` finds the best options of any agent`,
    );
  const { keep = [], against = [agent, "greedy"], tricks = true } = options;
  // Where types are dealt, no list of moves works from game to game.
  const withTricks = tricks && !fixedDeck(plan, variant, spec.loadout);
  const parts = editor.parts(spec);
  for (const part of keep)
    if (!parts.includes(part)) throw new InputError(`--keep: unknown part ${quoted(part)}; ${suggestion(part, parts)}`);
  if (parts.every((part) => keep.includes(part))) throw new InputError("--keep: that leaves nothing to improve");
  const opponents = await Promise.all(
    [...new Set(against)].map(async (name): Promise<Opponent> => ({
      name: name === agent ? `${agent} as it was` : name,
      spec: await agentNamed(plan, variant.settings, name, "--against"),
      seat: seatAgainst(plan, agent, name),
    })),
  );
  return { plan, variant, agent, opponents, keep, withTricks };
}

export async function improveStudy(plan: Plan, options: ImproveOptions = {}): Promise<Study<ImproveDetails>> {
  const variant = variantOf(plan, options.variant);
  const editOptions = await editOptionsOf(plan, variant, options);
  const { agent, opponents, keep, withTricks } = editOptions;
  const budget = budgetOf(options, BUDGET, 2000 * opponents.length);
  const trickBudget = Math.min(TRICK_BUDGET, Math.floor(budget / 3));
  const { agents } = variant.settings;
  const noTricks = options.tricks === false;
  const flags = { agent, variant: options.variant, against: options.against, keep, noTricks, budget: options.budget };
  const couldSeekSafety = noTricks && !fixedDeck(plan, variant, agents[agent].loadout);
  const nextWithTricks = couldSeekSafety ? rerunOf(plan, "improve", { ...flags, noTricks: false })() : null;
  const pool = opponents.map(({ spec }) => spec);
  const [holdout, newcomer] = (await holdoutOf(plan, agent, pool)) ?? [];
  const unmet =
    holdout === undefined
      ? []
      : [{ name: holdout, spec: newcomer ?? agents[holdout], seat: seatAgainst(plan, agent, holdout) }];
  const against = opponents.map((opponent) => opponent.name);
  const pairsEach = (matchups: number): number =>
    Math.min(50_000, Math.max(1, Math.floor((TRIAL_SHARE * budget) / 2 / matchups)));

  return {
    name: "improve",
    files: ["edits.csv", "validation.csv", "improved.json", "strategy.md"],
    options: { agent, budget, keep, withTricks, against, variant: options.variant },
    flags,
    judging: { variants: [variant], selfPlay: { agent, games: budget } },
    async answer(session) {
      session.expect(budget + 2 * trickBudget);
      session.cautions.allowsRepeats = true;
      const evaluator = new Evaluator(session, plan.config.seed);
      const search = new EditSearch(evaluator, editOptions);
      const found = await search.find((1 - 2 * TRIAL_SHARE) * budget);
      const trickAgainst = async (edits: Edits, whom: string): Promise<Opponent> =>
        search.opponentOf((await search.trickSearch(edits).find(trickBudget)).best, `the best trick against ${whom}`);
      const tricks = [await trickAgainst([], "the start"), await trickAgainst(found, "the result")];
      const all = [...opponents, ...unmet, ...tricks];
      const [before, after] = [[], found].map((edits) =>
        search.jobs(edits, all).map((job) => collecting(job, { byPair: true, examples: true })),
      );
      const [old, now] = await evaluator.play([before, after], pairsEach(2 * all.length));
      const pairings = all.map(({ name, seat }, i) => ({
        variant: variant.name,
        opponent: name,
        inPool: i < opponents.length,
        seat,
      }));
      const results = comparisons(pairings, old, now);

      const changes = found.map((edit, i) => editor.inWords(search.edited(found.slice(0, i)), edit));
      const run = { rerun: rerunOf(plan, "improve", flags), budget, out: session.out };
      const compared = { opponents: results.slice(0, -2), tricks: results.slice(-2) };
      const validation = { agent, ...compared, changes, withTricks, run, nextWithTricks };
      const edits = isGain(validation) ? found : [];

      // The score against each opponent, with each edit and all before it.
      const [{ measure }] = results;
      const met = withTricks ? [...opponents, tricks[0]] : opponents;
      const steps = edits.map((_, i) => search.jobs(edits.slice(0, i + 1), met));
      const rows = (await evaluator.play(steps, pairsEach(Math.max(1, steps.flat().length)))).map((tallies, i) =>
        met.reduce<Row>(
          (row, { name, seat }, j) => ({
            ...row,
            ...intervalCells(`score_against_${name}`, scoreIn(tallies[j], seat)),
            ...(measure !== WINS && intervalCells(`margin_against_${name}`, measure.of(tallies[j], Z95, seat))),
          }),
          { rank: i + 1, change: changes[i], games: gamesOf(tallies[0]) },
        ),
      );
      const improved = search.edited(edits);
      const settings = { ...variant.settings, agents: { ...agents, [agent]: improved } };
      const more = variant.name === "default" ? {} : NO_VARIANTS;
      const list = edits.map((_, i) => `${i + 1}. ${markdownText(changes[i])}`).join("\n") || "Nothing.";
      const strategy = describeStrategy(agent, improved, variant.settings.rules as LanesRules, markdownText);
      return {
        tables: [
          tableOf("edits", rows, rows.length > 0 ? undefined : ["rank", "change"]),
          tableOf("validation", validationRows(agent, results)),
        ],
        answers: improvementAnswers(validation),
        warnings: variant.warnings,
        display: rows.map(({ rank, change }) => `${rank}. ${change}`),
        details: { outcome: edits.length > 0 ? "gain" : "no gain", agent, improved, games: session.played },
        texts: {
          "improved.json": await foundConfig(plan, session.out, "improved", settings, more),
          "strategy.md": strategy.replace("\n\n", () => `\n\n## What changed\n\n${list}\n\n`),
        },
        games: await exampleGames(
          session,
          after.map((job, i) => ({ job, tally: now[i], seat: all[i].seat })),
        ),
      };
    },
  };
}

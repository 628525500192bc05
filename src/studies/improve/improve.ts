import { nextOn } from "../../config/notes.js";
import type { Plan } from "../../config/plan.js";
import type { Variant } from "../../config/variants.js";
import { InputError } from "../../contract/errors.js";
import { type Row, intervalCells, tableOf } from "../../contract/table.js";
import { flagsOf } from "../../engine/answers.js";
import { exampleGames } from "../../engine/example-games.js";
import { agentNamed } from "../../engine/named-agent.js";
import type { Study } from "../../engine/study.js";
import { isLanes } from "../../games/lanes/game.js";
import type { LanesRules } from "../../games/lanes/rules/schema.js";
import { editor } from "../../games/lanes/tools/editor.js";
import { describeStrategy } from "../../games/lanes/tools/export.js";
import { markdownText } from "../../output/safe-text.js";
import { collecting } from "../../runner/job.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { quoted, suggestion } from "../../util/text.js";
import { fixedDeck } from "../exploit/search.js";
import { Evaluator } from "../search/evaluator.js";
import { retryOf } from "../search/findings.js";
import { foundConfig, NO_VARIANTS } from "../search/found-config.js";
import { scoreIn, seatAgainst } from "../search/jobs.js";
import { agentOf, budgetOf, type SearchOptions, variantOf } from "../search/options.js";
import { comparisons, holdoutOf, validationRows } from "../search/validation.js";
import { isGain, improvementAnswers } from "./answers.js";
import { type EditOptions, type Opponent, EditSearch, type Edits } from "./search.js";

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
      named: [
        name === agent ? `${agent} as it was` : name,
        await agentNamed(plan, variant.settings, name, "--against"),
      ],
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
  const flags = { agent, variant: options.variant, against: options.against, keep };
  const noTricks = options.tricks === false;
  const retry = retryOf(plan, "improve", budget, (larger) => ({ ...flags, "no-tricks": noTricks, budget: larger }));
  const nextWithTricks =
    noTricks && !fixedDeck(plan, variant, variant.settings.agents[agent].loadout)
      ? nextOn(plan, "improve", ...flagsOf({ ...flags, budget: options.budget }))
      : undefined;
  const [holdout, newcomer] =
    (await holdoutOf(
      plan,
      agent,
      opponents.map(({ named }) => named[1]),
    )) ?? [];
  const unmet: Opponent[] =
    holdout === undefined
      ? []
      : [{ named: [holdout, newcomer ?? variant.settings.agents[holdout]], seat: seatAgainst(plan, agent, holdout) }];
  const pairsEach = (matchups: number): number =>
    Math.min(50_000, Math.max(1, Math.floor((TRIAL_SHARE * budget) / 2 / matchups)));

  /** The score against each opponent with each edit and all before it. */
  async function editRows(
    search: EditSearch,
    evaluator: Evaluator,
    edits: Edits,
    sentences: readonly string[],
    against: readonly Opponent[],
  ): Promise<Row[]> {
    const jobs = edits.map((_, i) => search.jobs(edits.slice(0, i + 1), against));
    const tallies = await evaluator.play(jobs, pairsEach(Math.max(1, jobs.flat().length)));
    return tallies.map((each, i) =>
      against.reduce<Row>(
        (row, { named, seat }, j) => ({
          ...row,
          ...intervalCells(`score_against_${named[0]}`, scoreIn(each[j], seat)),
        }),
        { rank: i + 1, change: sentences[i], games: gamesOf(each[0]) },
      ),
    );
  }

  return {
    name: "improve",
    files: ["edits.csv", "validation.csv", "improved.json", "strategy.md"],
    options: {
      agent,
      budget,
      keep,
      withTricks,
      against: opponents.map(({ named }) => named[0]),
      variant: options.variant,
    },
    async answer(session) {
      session.expect(budget + 2 * trickBudget);
      session.allowRepeats();
      const evaluator = new Evaluator(session, plan.config.seed);
      const search = new EditSearch(evaluator, editOptions);
      const found = await search.find((1 - 2 * TRIAL_SHARE) * budget);
      const tricks = [
        search.opponentOf((await search.trickSearch([]).find(trickBudget)).best, "the best trick against the start"),
        search.opponentOf(
          (await search.trickSearch(found).find(trickBudget)).best,
          "the best trick against the result",
        ),
      ];
      const all = [...opponents, ...unmet, ...tricks];
      const [before, after] = [[], found].map((edits) =>
        search.jobs(edits, all).map((job) => collecting(job, { byPair: true, examples: true })),
      );
      const [old, now] = await evaluator.play([before, after], pairsEach(2 * all.length));
      const results = comparisons(
        all.map(({ named, seat }, i) => ({
          variant: variant.name,
          opponent: named[0],
          inPool: i < opponents.length,
          seat,
        })),
        old,
        now,
      );

      const sentences = found.map((edit, i) => editor.inWords(search.edited(found.slice(0, i)), edit));
      const validation = {
        agent,
        opponents: results.slice(0, -2),
        tricks: results.slice(-2),
        sentences,
        withTricks,
        retry,
        nextWithTricks,
      };
      const edits = isGain(validation) ? found : [];
      const rows = await editRows(search, evaluator, edits, sentences, [
        ...opponents,
        ...(withTricks ? [tricks[0]] : []),
      ]);
      const improved = search.edited(edits);
      const settings = { ...variant.settings, agents: { ...variant.settings.agents, [agent]: improved } };
      const changes = [
        "## What changed",
        sentences
          .slice(0, edits.length)
          .map((sentence, i) => `${i + 1}. ${markdownText(sentence)}`)
          .join("\n") || "Nothing.",
      ];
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
          "improved.json": await foundConfig(
            plan,
            session.out,
            "improved",
            settings,
            variant.name === "default" ? {} : NO_VARIANTS,
          ),
          "strategy.md": strategy.replace("\n\n", () => `\n\n${changes.join("\n\n")}\n\n`),
        },
        games: await exampleGames(
          session,
          after.map((job, i) => ({ job, tally: now[i], seat: all[i].seat })),
        ),
      };
    },
  };
}

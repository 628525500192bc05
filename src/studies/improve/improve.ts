import type { Plan } from "../../config/plan.js";
import { InputError } from "../../contract/errors.js";
import { type Row, intervalCells, tableOf } from "../../contract/table.js";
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
import { fixedDeck } from "../exploit/hunt.js";
import { Arena, scoreIn } from "../search/arena.js";
import {
  type SearchOptions,
  type Stage,
  subjectOf,
  placeAgainst,
  stageOf,
  budgetOf,
  asFile,
  configWith,
  NO_VARIANTS,
} from "../search/subject.js";
import { holdoutOf, retrials, validationRows } from "../search/validation.js";
import { isGain, improvementAnswers } from "./answers.js";
import { type Brief, type Opponent, Workshop, type Edits } from "./workshop.js";

const BUDGET = 3_000_000;
/** Of the budget, for the trials on fresh games: of the result, and of each step towards it. */
const TRIAL_SHARE = 0.04;
/** The most that each of the two searches for tricks in the validation gets. */
const HUNT_BUDGET = 500_000;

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

async function briefOf(plan: Plan, stage: Stage, options: ImproveOptions): Promise<Brief> {
  const agent = subjectOf(plan, options.agent);
  const spec = stage.settings.agents[agent];
  if (!isLanes(plan.game) || spec.type !== editor.type)
    throw new InputError(
      `improve works on the documented AI of Lanes, and ${quoted(agent)} is of the type ${quoted(spec.type)}; \`tune\` finds the best options of any agent`,
    );
  const { keep = [], against = [agent, "greedy"], tricks = true } = options;
  // Where types are dealt, no list of moves works from game to game.
  const withTricks = tricks && !fixedDeck(plan, stage, spec.loadout);
  const parts = editor.parts(spec);
  for (const part of keep)
    if (!parts.includes(part)) throw new InputError(`--keep: unknown part ${quoted(part)}; ${suggestion(part, parts)}`);
  if (parts.every((part) => keep.includes(part))) throw new InputError("--keep: that leaves nothing to improve");
  const opponents = await Promise.all(
    [...new Set(against)].map(async (name): Promise<Opponent> => ({
      named: [name === agent ? `${agent} as it was` : name, await agentNamed(plan, stage.settings, name, "--against")],
      place: placeAgainst(plan, agent, name),
    })),
  );
  return { plan, stage, agent, editor, opponents, keep, withTricks };
}

export async function improveStudy(plan: Plan, options: ImproveOptions = {}): Promise<Study<ImproveDetails>> {
  const stage = stageOf(plan, options.variant);
  const brief = await briefOf(plan, stage, options);
  const { agent, editor, opponents, keep, withTricks } = brief;
  const budget = budgetOf(options, BUDGET, 2000 * opponents.length);
  const huntBudget = Math.min(HUNT_BUDGET, Math.floor(budget / 3));
  const [holdout, stranger] =
    (await holdoutOf(
      plan,
      agent,
      opponents.map(({ named }) => named[1]),
    )) ?? [];
  const unmet: Opponent[] =
    holdout === undefined
      ? []
      : [{ named: [holdout, stranger ?? stage.settings.agents[holdout]], place: placeAgainst(plan, agent, holdout) }];
  const pairsEach = (matchups: number): number =>
    Math.min(50_000, Math.max(1, Math.floor((TRIAL_SHARE * budget) / 2 / matchups)));

  /** The score against each opponent with each edit and all before it. */
  async function editRows(
    workshop: Workshop,
    arena: Arena,
    edits: Edits,
    sentences: readonly string[],
    against: readonly Opponent[],
  ): Promise<Row[]> {
    const field = edits.map((_, i) => workshop.jobs(edits.slice(0, i + 1), against));
    const tallies = await arena.play(field, pairsEach(Math.max(1, field.flat().length)));
    return tallies.map((each, i) =>
      against.reduce<Row>(
        (row, { named, place }, j) => ({
          ...row,
          ...intervalCells(`score_against_${named[0]}`, scoreIn(each[j], place)),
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
      session.expect(budget + 2 * huntBudget);
      session.allowRepeats();
      const arena = new Arena(session, plan.config.seed);
      const workshop = new Workshop(arena, brief);
      const found = await workshop.search((1 - 2 * TRIAL_SHARE) * budget);
      const tricks = [
        workshop.opponentOf((await workshop.hunt([]).find(huntBudget)).best, "the best trick against the start"),
        workshop.opponentOf((await workshop.hunt(found).find(huntBudget)).best, "the best trick against the result"),
      ];
      const all = [...opponents, ...unmet, ...tricks];
      const [before, after] = [[], found].map((edits) =>
        workshop.jobs(edits, all).map((job) => collecting(job, { byPair: true, examples: true })),
      );
      const [old, now] = await arena.play([before, after], pairsEach(2 * all.length));
      const results = retrials(
        all.map(({ named, place }, i) => ({
          variant: stage.name,
          opponent: named[0],
          inPool: i < opponents.length,
          seat: place,
        })),
        old,
        now,
      );

      const sentences = found.map((edit, i) => editor.inWords(workshop.edited(found.slice(0, i)), edit));
      const findings = {
        agent,
        opponents: results.slice(0, -2),
        tricks: results.slice(-2),
        sentences,
        withTricks,
        budget,
      };
      const edits = isGain(findings) ? found : [];
      const rows = await editRows(workshop, arena, edits, sentences, [
        ...opponents,
        ...(withTricks ? [tricks[0]] : []),
      ]);
      const improved = workshop.edited(edits);
      const settings = { ...stage.settings, agents: { ...stage.settings.agents, [agent]: improved } };
      const changes = [
        "## What changed",
        sentences
          .slice(0, edits.length)
          .map((sentence, i) => `${i + 1}. ${markdownText(sentence)}`)
          .join("\n") || "Nothing.",
      ];
      const strategy = describeStrategy(agent, improved, stage.settings.rules as LanesRules, markdownText);
      return {
        tables: [
          tableOf("edits", rows, rows.length > 0 ? undefined : ["rank", "change"]),
          tableOf("validation", validationRows(agent, results)),
        ],
        answers: improvementAnswers(findings),
        warnings: stage.warnings,
        display: rows.map(({ rank, change }) => `${rank}. ${change}`),
        details: { outcome: edits.length > 0 ? "gain" : "no gain", agent, improved, games: session.played },
        texts: {
          "improved.json": asFile(
            configWith(plan, session.out, "improved", settings, stage.name === "default" ? {} : NO_VARIANTS),
          ),
          "strategy.md": strategy.replace("\n\n", () => `\n\n${changes.join("\n\n")}\n\n`),
        },
        games: await exampleGames(
          session,
          after.map((job, i) => ({ job, tally: now[i] })),
        ),
      };
    },
  };
}

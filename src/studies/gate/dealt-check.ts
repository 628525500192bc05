// The balance check of a table whose types are dealt.
import type { Plan } from "../../config/plan.js";
import type { CheckOf } from "../../config/schema/gate.js";
import type { Settings } from "../../config/settings.js";
import { type Doubt, needsGames } from "../../engine/evidence.js";
import { listOf, someOf } from "../../util/text.js";
import { leftOutDoubt } from "../balance/reservations.js";
import { type Appraisal, appraisals, budgetToBeSure } from "../worth/appraise.js";
import type { DealtTable } from "../worth/table.js";
import { type Rank, type TypeVerdict, USUAL_LIMITS } from "../worth/verdicts.js";
import { type Context, curedBy, type Decision, type Reading } from "./check.js";
import { unjudgedDoubt } from "./gauge-words.js";
import { decidingOf, type Gauge, gaugesOf } from "./gauges.js";

/** Decks get a small share of the games, and must have enough too. */
const FEWEST_GAMES = 2000;
/** Each takes a flag of its own. */
const MOST_LEFT_OUT = 20;

/** Where the types stand. One with an entry in a left-out column can't fail the check, and keeps it from passing. */
interface Standing {
  /** The furthest off first. */
  readonly faults: readonly TypeVerdict[];
  /** Those that more games may yet show to be faults. */
  readonly open: readonly TypeVerdict[];
}

function standingOf({ kind }: DealtTable, { types, doubt }: Appraisal): Standing {
  if (doubt) return { faults: [], open: types };
  // To be a whole tier off is the gravest verdict that a table of tiers has.
  const [weakest, strongest]: Rank[] = kind === "tiered" ? ["weak", "strong"] : ["useless", "dominant"];
  const able = types.filter(({ isDoubted, tier }) => !isDoubted && (kind !== "tiered" || tier !== undefined));
  return {
    faults: able
      .filter(({ isJudged, measured: { least, most } }) => isJudged && (least === strongest || most === weakest))
      .sort((a, b) => b.off - a.off),
    open: able.filter(
      ({ isJudged, measured: { least, most } }) => !isJudged || least === weakest || most === strongest,
    ),
  };
}

/** With only the gaps to the limits of a fault. Those of a ratio are the outer ones. */
function withGraveGaps(type: TypeVerdict, { hasArmies }: DealtTable): TypeVerdict {
  const { armies, decks } = type.open;
  if (!hasArmies) return { ...type, open: { decks: decks && [decks[0], decks[decks.length - 1]] } };
  return {
    ...type,
    open: {
      armies: armies?.filter((_, i) => i === 0 || i === armies.length - 1),
      decks: type.measured.least === "useless" ? decks : decks?.slice(-1),
    },
  };
}

/** To ignore a column of abilities would blame their types for what they pay for. So those types are better left out. */
function doubtAboutColumns(plan: Plan, settings: Settings, types: readonly TypeVerdict[]): Doubt | undefined {
  const doubt = leftOutDoubt(plan, settings);
  const header = plan.resolver.rules.sheetOf(settings.rules)?.account.read.name;
  const doubted = types.filter(({ isDoubted }) => isDoubted).map(({ name }) => name);
  if (!doubt || header === undefined || doubted.length > MOST_LEFT_OUT || types.length - doubted.length < 2)
    return doubt;
  const cure = `To check all other types, leave out ${someOf(doubted, 4)}.`;
  return { ...doubt, cure, flags: doubted.flatMap((name) => ["--where", `${header}<>${name}`]) };
}

/** Why the check can't pass, whatever the types that are still open turn out to be. */
function doubtOf({ plan, variant, maxGames }: Context, table: DealtTable, appraisal: Appraisal): Doubt | undefined {
  const { types, doubt, games } = appraisal;
  if (doubt) return needsGames(doubt) ? curedBy(Math.max(FEWEST_GAMES, 4 * maxGames), doubt) : doubt;
  if (types.some(({ isDoubted }) => isDoubted)) return doubtAboutColumns(plan, variant.settings, types);
  const unjudged = types.filter(({ isJudged }) => !isJudged);
  if (unjudged.length === 0) return undefined;
  const unfit = unjudgedDoubt(unjudged, table, games);
  return games < FEWEST_GAMES && maxGames < FEWEST_GAMES
    ? curedBy(4 * FEWEST_GAMES, { ...unfit, final: false })
    : unfit;
}

function readingOf({ interval, min, max }: Gauge): Reading {
  return { verdict: "undecided", estimate: interval, statistic: interval, lowerBound: min, upperBound: max };
}

export async function checkDealt(context: Context, check: CheckOf<"balance">, table: DealtTable): Promise<Decision> {
  const { plan, variant, session, maxGames } = context;
  const { agent, alpha } = check;
  const limits = {
    ...USUAL_LIMITS,
    dominantRatio: check.dominantRatio ?? USUAL_LIMITS.dominantRatio,
    uselessRatio: check.uselessRatio ?? USUAL_LIMITS.uselessRatio,
    dominantWorth: check.dominantWorth ?? USUAL_LIMITS.dominantWorth,
    uselessWorth: check.uselessWorth,
  };
  const looks: Appraisal[] = [];
  for await (const look of appraisals(session, { plan, variant, agent, table, limits, alpha, budget: maxGames })) {
    looks.push(look);
    const { faults, open } = standingOf(table, look);
    if (faults.length > 0 || open.length === 0) break;
  }

  const last = looks[looks.length - 1];
  const { faults, open } = standingOf(table, last);
  const doubt = faults.length > 0 ? undefined : doubtOf(context, table, last);
  const verdict = faults.length > 0 ? "fail" : doubt || open.length > 0 ? "undecided" : "pass";
  const candidates = faults.length > 0 ? faults.slice(0, 1) : open.length > 0 ? open : last.types;
  const gauge = decidingOf(candidates.flatMap((type) => gaugesOf(type, last, "grave")));
  const at = last.types.indexOf(gauge.type);
  const reading: Reading = {
    ...readingOf(gauge),
    verdict,
    // An experiment that is settled leaves its games unplayed, so it is the budget that must grow.
    gamesNeeded: doubt
      ? undefined
      : Math.max(
          2 * maxGames,
          budgetToBeSure(
            open.map((type) => withGraveGaps(type, table)),
            last,
            table,
          ),
        ),
    dealt: { table, gauge, faults },
    note:
      faults.length > 0 ? listOf(faults.map(({ name, measured }) => `${name} is ${measured.likeliest}`)) : undefined,
  };
  const path = looks.flatMap((look) =>
    gaugesOf(look.types[at], look, "grave")
      .filter(({ figure }) => figure === gauge.figure)
      .map((each) => ({ games: look.games, reading: readingOf(each) })),
  );
  return { reading, games: last.games, path, doubt, played: [] };
}

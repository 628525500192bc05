import type { Game } from "../../../contract/game.js";
import type { Row } from "../../../contract/table.js";
import type { AgentSpec } from "../../../match/spec.js";
import { type Dispatch, dispatched, situations } from "../agents/procedures.js";
import { isLanes } from "../game.js";
import { thousandths } from "../rules/amounts.js";
import { BY_SITUATION, BY_TYPE, laneRow, roundRow, situationRow, typeRow } from "../rules/ledger.js";
import type { LanesRules } from "../rules/schema.js";
import { laneName } from "../text/notation.js";

/** A table of `run`, made of what one side's ledger has added up. */
interface LedgerTable {
  readonly name: string;
  readonly columns: readonly string[];
  /** For the report: which total to draw, for each game played, against which column. */
  readonly chart: { readonly title: string; readonly by: string; readonly total: string };
  rows(counts: readonly number[], rules: LanesRules, agent: AgentSpec): Row[];
}

/** The points that an agent and its opponent make in one part of the game, in an average game. */
export interface Leak {
  readonly kind: string;
  readonly where: string;
  readonly points: number;
  readonly opponent_points: number;
}

/** A row of the ledger that begins with breakthroughs and bonuses. */
function scored(counts: readonly number[], at: number, rules: LanesRules): Row {
  return { breakthroughs: counts[at], bonus_points: (counts[at + 1] * thousandths(rules.bonusPoints)) / 1000 };
}

function pointsAt(counts: readonly number[], at: number, rules: LanesRules): number {
  return (counts[at] * thousandths(rules.breakthroughPoints) + counts[at + 1] * thousandths(rules.bonusPoints)) / 1000;
}

const rounds: LedgerTable = {
  name: "rounds",
  columns: ["round", "breakthroughs", "bonus_points"],
  chart: { title: "Breakthroughs by round", by: "round", total: "breakthroughs" },
  rows: (counts, rules) =>
    Array.from({ length: rules.rounds }, (_, i) => ({
      round: i + 1,
      ...scored(counts, roundRow(rules, i + 1), rules),
    })),
};

const lanes: LedgerTable = {
  name: "lanes",
  columns: ["lane", "breakthroughs", "bonus_points"],
  chart: { title: "Breakthroughs by lane", by: "lane", total: "breakthroughs" },
  rows: (counts, rules) =>
    Array.from({ length: rules.lanes }, (_, lane) => ({
      lane: laneName(lane),
      ...scored(counts, laneRow(lane), rules),
    })),
};

const units: LedgerTable = {
  name: "units",
  columns: ["unit", "deployed", "converted_to", "converted_from", "on_final_grid"],
  chart: { title: "Units deployed", by: "unit", total: "deployed" },
  rows: (counts, rules) =>
    Object.keys(rules.units).map((unit, i) => {
      const at = typeRow(i + 1);
      return {
        unit,
        deployed: counts[at + BY_TYPE.deployed],
        converted_to: counts[at + BY_TYPE.convertedTo],
        converted_from: counts[at + BY_TYPE.convertedFrom],
        on_final_grid: counts[at + BY_TYPE.onFinalGrid],
      };
    }),
};

const procedures: LedgerTable = {
  name: "procedures",
  columns: ["held", "threatened", "procedure", "turns", "fallbacks", "steps_left_out", "points", "opponent_points"],
  chart: { title: "Procedures used", by: "procedure", total: "turns" },
  rows: (counts, rules, agent) =>
    situations(rules.lanes).flatMap(([held, threatened]) => {
      const at = situationRow(rules, held, threatened);
      if (counts[at + BY_SITUATION.turns] === 0) return [];
      return {
        held,
        threatened,
        procedure: dispatched(agent.dispatch as Dispatch, held, threatened),
        turns: counts[at + BY_SITUATION.turns],
        fallbacks: counts[at + BY_SITUATION.fallbacks],
        steps_left_out: counts[at + BY_SITUATION.stepsLeftOut],
        points: pointsAt(counts, at + BY_SITUATION.breakthroughs, rules),
        opponent_points: pointsAt(counts, at + BY_SITUATION.enemyBreakthroughs, rules),
      };
    }),
};

export const ledgerTablesOf = (game: Pick<Game, "name">): LedgerTable[] =>
  isLanes(game) ? [rounds, lanes, units, procedures] : [];

/** Where an agent makes and loses its points, from both sides' ledgers of so many games. */
export function leaks(
  own: readonly number[],
  other: readonly number[],
  games: number,
  rules: LanesRules,
  agent: AgentSpec,
): Leak[] {
  const leak = (kind: string, where: string, points: unknown, lost: unknown): Leak => ({
    kind,
    where,
    points: Number(points) / games,
    opponent_points: Number(lost) / games,
  });
  const at = (kind: string, name: unknown, row: number): Leak =>
    leak(kind, `${kind} ${name}`, pointsAt(own, row, rules), pointsAt(other, row, rules));
  return [
    ...Array.from({ length: rules.rounds }, (_, i) => at("round", i + 1, roundRow(rules, i + 1))),
    ...Array.from({ length: rules.lanes }, (_, lane) => at("lane", laneName(lane), laneRow(lane))),
    ...procedures
      .rows(own, rules, agent)
      .map(({ procedure, held, threatened, points, opponent_points }) =>
        leak("procedure", `${procedure} with ${held} held and ${threatened} threatened`, points, opponent_points),
      ),
  ];
}

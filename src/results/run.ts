import type { ByMargin, OfMatchup, OfVariant, Rows, Sometimes, WithInterval } from "./columns.js";

type Statistic = "mean" | "mean_low" | "mean_high" | "sd" | "min" | "median" | "max";

/** For each metric of the game, for its `opponent_` twin, and for `margin`. */
type Metrics = Record<`${string}_${Statistic}`, number>;

/** Where a variant has one seat. It is empty unless that game ends with a score. */
type OwnScore = Partial<Record<`own_score_${Statistic}`, number | null>>;

/** The types are those of a matchup. A lone agent in a game of one seat has no figure that needs an opponent. */
type SummaryRow = OfMatchup &
  Record<"games" | "wins" | "draws" | "losses" | "distinct_games", number> &
  WithInterval<"win_rate" | "draw_rate" | "score" | "elo"> &
  // Empty where the game or the config has no such thing, as a second seat without `swapSeats`.
  WithInterval<"first_seat_score" | "first_place_rate" | "place_mean" | "moves_mean", number | null> &
  Record<"score_as_first" | "score_as_second", number | null> &
  Metrics &
  OwnScore;

/** An agent that met only itself has no figures. Without `swapSeats`, none has an Elo. */
type RatingRow = OfVariant &
  WithInterval<"elo", number | null> & { agent: string; games: number; score: number | null; group: number };

/** A game that a lone agent plays for a score has no `result`. */
type EndingRow = OfMatchup & { result: "win" | "draw" | "loss" | null; reason: string; games: number };

/** `seat` counts from 1. */
type PlaceRow = OfMatchup & WithInterval<"first_place_rate", number | null> & { seat: number; games: number };

type SweepRow = OfMatchup &
  WithInterval<"behind_best"> & ByMargin<"margin_mean"> & Sometimes<{ measure: string }> & { score: number; verdict: "best" | "unclear" | "worse" | "no verdict" };

/** A start that got no games has no figures. */
type StartRow = OfMatchup &
  WithInterval<"score" | "first_seat_score", number | null> & Sometimes<{ first_place_rate: number | null }> & { start: string; games: number };

type LeadRow = OfMatchup &
  Record<"round" | "games" | "games_with_leader" | "margin_mean", number> &
  WithInterval<"leader_wins", number | null>;

/** What one side has added up in Lanes. */
type Totals<Name extends string> = OfMatchup & Record<Name | "games", number> & { side: "agent" | "opponent" };

type ProcedureRow = Totals<
  "held" | "threatened" | "turns" | "fallbacks" | "steps_left_out" | "points" | "opponent_points"
> & { procedure: string };

/** Those of `run`. */
export type RunTables = {
  summary: Rows<SummaryRow>;
  ratings: Rows<RatingRow>;
  endings: Rows<EndingRow>; places: Rows<PlaceRow>;
} & Sometimes<{
  sweep: Rows<SweepRow>;
  starts: Rows<StartRow>;
  leads: Rows<LeadRow>;
  rounds: Rows<Totals<"round" | "breakthroughs" | "bonus_points">>;
  lanes: Rows<Totals<"breakthroughs" | "bonus_points"> & { lane: string }>;
  units: Rows<Totals<"deployed" | "converted_to" | "converted_from" | "on_final_grid"> & { unit: string }>;
  procedures: Rows<ProcedureRow>;
}>;

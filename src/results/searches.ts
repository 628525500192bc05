import type { Cell, Row } from "../contract/table.js";
import type { TargetVerdict } from "../studies/tune/targets.js";
import type { ByMargin, ByPath, Rows, Sometimes, WithInterval, YesNo } from "./columns.js";

/** The start and the result of a search, on fresh games. */
type ValidationRow<Verdict, Figure = number> = WithInterval<"start" | "tuned" | "change", Figure> & {
  variant: string;
  agent: string;
  opponent: string;
  tuned_against: YesNo;
  column: string;
  games: number;
  verdict: Verdict;
};

type StrengthVerdict = "better" | "worse" | "no clear change" | "no verdict";

/** A type that is dealt may lack a figure. Only a search for targets has the last four columns. */
type TunedRow = ValidationRow<StrengthVerdict | TargetVerdict, number | null> &
  Sometimes<{ target: number } & Record<"tolerance" | "min" | "max", number | null>>;

/** A range has `good_from` and `good_to`, and a list of values has `good_values`. */
type ParameterRow = Record<"start" | "tuned" | "good_from" | "good_to", Cell> & {
  parameter: string;
  matters: YesNo | "unclear";
  largest_loss: number;
  good_values: string | null;
  best_tried: number | string;
};

type EffectRow = WithInterval<"change"> & { parameter: string; value: number | string; measure: string };

type GenerationRow = ByPath &
  Record<"generation" | "games", number> &
  Sometimes<Record<"predicted_score" | "predicted_margin" | "predicted_distance", number>>;

/** Those of `tune`. `tuned-units` has the columns of the unit table. */
export type TuneTables = {
  validation: Rows<TunedRow>;
  parameters: Rows<ParameterRow>;
  effects: Rows<EffectRow>;
  history: Rows<GenerationRow>;
} & Sometimes<{ "tuned-units": Row[] }>;

type TrickRow = WithInterval<"score"> & ByMargin<"margin_mean"> & {
  variant: string;
  agent: string;
  kind: "simple" | "best";
  turns: string;
  moves: number;
  games: number;
  /** Empty for a game without `points`. */
  margin_mean: number | null;
  certain: YesNo;
};

type LossRow = Record<"variant" | "agent" | "kind" | "where", string> & Record<"points" | "opponent_points", number>;

/** Those of `exploit`. */
export type ExploitTables = { tricks: Rows<TrickRow>; losses: Rows<LossRow> };

type EditRow = Record<"rank" | "games" | `${"score" | "margin"}_against_${string}`, number> & { change: string };

/** Those of `improve`. */
export type ImproveTables = { edits: Rows<EditRow>; validation: Rows<ValidationRow<StrengthVerdict>> };

type LevelRow = WithInterval<"player_win_rate"> & {
  level: string;
  target: number;
  setting: string;
  games: number;
  verdict: "met" | "unclear" | "out of reach";
};

/** Those of `levels`. */
export type LevelsTables = { levels: Rows<LevelRow> };

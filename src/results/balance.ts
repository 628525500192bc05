import type { Duel } from "../contract/game.js";
import type { Rank } from "../studies/worth/verdicts.js";
import type { ByMargin, OfMatchup, OfVariant, Rows, Sometimes, WithInterval, YesNo } from "./columns.js";

/** A type that is dealt is never forbidden, and so has none of the figures. Only a type has an `excess_elo`. */
type FeatureRow = OfVariant & ByMargin<"margin_without" | "margin_spread"> &
  WithInterval<"score_without" | "excess_elo", number | null> & {
    agent: string;
    feature: string;
    games: number;
    verdict: Rank | "overshadowed" | "inconclusive";
    sure: YesNo;
    offered: number | null;
  };

/** Only Lanes has a `strength` and a `fair_cost`. */
type WorthRow = OfVariant & ByMargin<"strength_margin" | "worth_margin" | "margin_spread"> &
  WithInterval<"worth"> &
  WithInterval<"strength" | "fair_cost", number | null> & {
    unit: string;
    cost: number | null;
    tier: number | null;
    verdict: Rank | "inconclusive";
    sure: YesNo;
  };

/** The figures of two sides are empty for any other number of seats. */
type SeatRow = OfVariant & ByMargin<"first_seat_margin" | "margin_spread"> &
  WithInterval<"first_seat_score" | "draw_rate" | "moves_mean" | "half_time_leader_wins", number | null> & {
    agent: string;
    games: number;
    verdict: "fair" | `${"favours" | "handicaps"} seat ${number}` | "one seat" | "inconclusive";
    sure: YesNo;
    /** Empty for a game without `points`. */
    gap_mean: number | null;
  };

/** For three seats or more. */
type PlaceRow = OfVariant & WithInterval<"first_place_rate"> & { agent: string; seat: number; games: number; verdict: "fair" | "favoured" | "handicapped" | "inconclusive" };

type MeetingRow = OfMatchup & ByMargin<"margin_mean" | "margin_spread"> & WithInterval<"score"> & { games: number };

type ShareRow = OfVariant & ByMargin<"mean_margin"> & { agent: string; share: number; mean_score: number; dominates: YesNo; in_cycle: YesNo };

/** A text is dice or a span. */
type FixRow = { unit: string; stat: string; old: number | string; new: number | string };

/** Those of `balance`. */
export type BalanceTables = {
  balance: Rows<FeatureRow>;
  seats: Rows<SeatRow>;
  matchups: Rows<MeetingRow>;
  equilibrium: Rows<ShareRow>;
} & Sometimes<{ worth: Rows<WorthRow>; places: Rows<PlaceRow>; duels: Rows<OfVariant & Duel> }>;

/** Those of `balance --fix`. */
export type FixTables = BalanceTables & { fixes: Rows<FixRow> };

import type { Game, Ledger } from "../core/game.js";
import { mapValues } from "../core/json.js";
import { sketchOf } from "../stats/distinct.js";
import { histogramOf } from "../stats/histogram.js";
import { SeriesBuilder } from "../stats/series.js";
import type { Job } from "./job.js";
import { figureNames, type Scorecard } from "./scorecard.js";
import { EMPTY_TALLY, RESULTS, sortedEndings, type Tally } from "./tally.js";

/** The batches of a thread never overlap, so one buffer serves them all. */
let sharedHashes = new Float64Array(0);

/** Collects the games of one batch, pair by pair. */
export class TallyBuilder {
  private readonly pairs = [...EMPTY_TALLY.pairs];
  private readonly figures: SeriesBuilder[];
  private readonly margin: SeriesBuilder | undefined;
  private readonly early: Record<"early_margin" | "early_lead" | "early_lead_won", SeriesBuilder> | undefined;
  private readonly endings = new Map<string, number[]>();
  private readonly hashes: Float64Array;
  private readonly examples: Map<number, { count: number; first: number }> | undefined;
  private readonly byPair: Record<"score" | "margin" | "early_margin", number[]> | undefined;
  private games = 0;

  constructor(
    private readonly game: Game,
    private readonly job: Job,
  ) {
    const series = (): SeriesBuilder => new SeriesBuilder();
    this.figures = figureNames(game.metrics).map(series);
    this.margin = game.points === undefined ? undefined : series();
    this.early =
      this.margin && job.early ? { early_margin: series(), early_lead: series(), early_lead_won: series() } : undefined;
    if (sharedHashes.length < 2 * (job.to - job.from)) sharedHashes = new Float64Array(4 * (job.to - job.from));
    this.hashes = sharedHashes;
    this.examples = job.examples ? new Map() : undefined;
    this.byPair = job.byPair ? { score: [], margin: [], early_margin: [] } : undefined;
  }

  add(a: Scorecard, b: Scorecard): void {
    const { figures, early, byPair } = this;
    this.pairs[3 * a.result + b.result]++;
    for (let i = 0; i < figures.length; i++) figures[i].addPair(a.figures[i], b.figures[i]);
    this.margin?.addPair(a.margin, b.margin);
    this.addGame(a);
    this.addGame(b);
    if (early) {
      const won = (card: Scorecard): number => Number(card.earlyMargin * (card.result - 1) > 0);
      early.early_margin.addPair(a.earlyMargin, b.earlyMargin);
      early.early_lead.addPair(Number(a.earlyMargin !== 0), Number(b.earlyMargin !== 0));
      early.early_lead_won.addPair(won(a), won(b));
    }
    if (byPair) {
      byPair.score.push((a.result + b.result) / 4);
      byPair.margin.push((a.margin + b.margin) / 2);
      byPair.early_margin.push((a.earlyMargin + b.earlyMargin) / 2);
    }
  }

  private addGame(card: Scorecard): void {
    const { endings, examples } = this;
    this.hashes[this.games++] = card.hash;
    let counts = endings.get(card.reason);
    if (!counts) endings.set(card.reason, (counts = [0, 0, 0]));
    counts[card.result]++;
    if (!examples) return;
    // Without points, a quick win is a clear one.
    const size = this.margin ? 1000 * (1 + Math.abs(card.margin)) : 1 + 1e6 / (1 + card.figures[0]);
    const clearness = (card.result - 1) * Math.round(size);
    const example = examples.get(clearness);
    if (example) example.count++;
    else examples.set(clearness, { count: 1, first: card.index });
  }

  build(ledgers: readonly Ledger[]): Tally {
    if (this.games === 0) return EMPTY_TALLY;
    const figures = Object.fromEntries(figureNames(this.game.metrics).map((name, i) => [name, this.figures[i]]));
    const endings = [...this.endings].flatMap(([reason, counts]) =>
      RESULTS.map((result, i) => ({ result, reason, games: counts[i] })),
    );
    const examples = [...(this.examples ?? [])];
    return {
      swapSeats: this.job.setup.swapSeats,
      pairs: this.pairs,
      series: mapValues({ ...figures, ...(this.margin && { margin: this.margin }), ...this.early }, (series) =>
        series.build(),
      ),
      endings: sortedEndings(endings.filter(({ games }) => games > 0)),
      ledgers: ledgers.map(({ counts }) => Array.from(counts)),
      sketch: sketchOf(this.hashes.subarray(0, this.games)),
      examples: this.examples && {
        counts: histogramOf(examples.map(([clearness, { count }]) => [clearness, count])),
        firsts: histogramOf(
          examples.map(([clearness, { first }]) => [clearness, first]),
          Math.min,
        ),
      },
      byPair: this.byPair,
    };
  }
}

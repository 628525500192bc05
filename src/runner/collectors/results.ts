import { isLanes } from "../../games/lanes/game.js";
import type { Match } from "../../match/referee.js";
import { countStarts, FIRST_SEARCH_PAIR } from "../../match/start.js";
import { sketchOf } from "../../stats/distinct.js";
import { SeriesBuilder } from "../../stats/series.js";
import { GROUPS } from "../../stats/shared-luck.js";
import { hashText } from "../../util/bits.js";
import { mapValues } from "../../util/json.js";
import type { Pairs } from "../pairs.js";
import { figureNames, type Scorecard } from "../tally/scorecard.js";
import { EMPTY_TALLY, RESULTS, sortedEndings } from "../tally/tally.js";
import type { Collected, Collector } from "./collector.js";

const courseOf = ({ unseededHash, result, reason, figures }: Scorecard): string =>
  `${unseededHash} ${result} ${reason} ${figures.join()}`;

/** What every job keeps: results, figures, endings, and how many games differ. */
export class Results implements Collector {
  private readonly pairs = [...EMPTY_TALLY.pairs];
  private readonly names: readonly string[];
  private readonly figures: SeriesBuilder[];
  private readonly margin: SeriesBuilder | undefined;
  private readonly endings = new Map<string, number[]>();
  private readonly hashes: Float64Array;
  private readonly swapSeats: boolean;
  private readonly groups = { pairs: new Array<number>(GROUPS).fill(0), halves: new Array<number>(GROUPS).fill(0) };
  private readonly margins = { groups: new Array<number>(GROUPS).fill(0), swing: 0 };
  private readonly setups: number;
  private readonly startsInTurn: number | undefined;
  /** Whether the game may be ignoring its seed. Lanes tells when it has rolled a die. */
  private seemsSeedless: boolean;
  private onlyPair: number | undefined;
  private idlePairs = 0;
  private games = 0;

  constructor({ game, rollsDice, seats }: Match, { from, to, spec }: Pairs, isBrief = false) {
    this.names = figureNames(isBrief ? [] : game.metrics);
    this.figures = this.names.map(() => new SeriesBuilder());
    this.margin = game.points === undefined ? undefined : new SeriesBuilder();
    this.hashes = new Float64Array(2 * (to - from));
    this.swapSeats = spec.swapSeats;
    this.startsInTurn = countStarts(spec.starts) > 1 && from < FIRST_SEARCH_PAIR ? countStarts(spec.starts) : undefined;
    // Each two seats are played with each contestant in the other seats.
    this.setups = countStarts(spec.starts) * (seats > 2 ? (spec.swapSeats ? seats * (seats - 1) : 2) : 1);
    this.seemsSeedless = rollsDice && !isLanes(game);
  }

  endPair(a: Scorecard, b: Scorecard): void {
    const { figures } = this;
    this.pairs[3 * a.result + b.result]++;
    for (let i = 0; i < figures.length; i++) figures[i].addPair(a.figures[i], b.figures[i]);
    const group = (a.index / 2) % GROUPS;
    this.groups.pairs[group]++;
    this.groups.halves[group] += a.result + b.result;
    if (!(a.agentChose || b.agentChose) || !(a.opponentChose || b.opponentChose)) this.idlePairs++;
    this.margin?.addPair(a.margin, b.margin);
    this.margins.groups[group] += Math.round(1000 * a.margin) + Math.round(1000 * b.margin);
    this.margins.swing += Math.round(1000 * a.margin) - Math.round(1000 * b.margin);
    this.addGame(a);
    this.addGame(b);
    if (this.seemsSeedless) {
      const pair = hashText(`${courseOf(a)} ${courseOf(b)}`, 0);
      this.onlyPair ??= pair;
      this.seemsSeedless = pair === this.onlyPair;
    }
  }

  private addGame(card: Scorecard): void {
    const { endings } = this;
    this.hashes[this.games++] = card.hash;
    let counts = endings.get(card.reason);
    if (!counts) endings.set(card.reason, (counts = [0, 0, 0]));
    counts[card.ending]++;
  }

  finish(): Collected {
    const { swapSeats, pairs, margin } = this;
    const figures = Object.fromEntries(this.names.map((name, i) => [name, this.figures[i]]));
    const endings = [...this.endings].flatMap(([reason, counts]) =>
      RESULTS.map((result, i) => ({ result, reason, games: counts[i] })),
    );
    return {
      tally: {
        swapSeats,
        pairs,
        series: mapValues({ ...figures, ...(margin && { margin }) }, (series) => series.build()),
        endings: sortedEndings(endings.filter(({ games }) => games > 0)),
        sketch: sketchOf(this.hashes.subarray(0, this.games)),
        groups: this.groups,
        margins: margin && this.margins,
        setups: this.setups > 1 ? this.setups : undefined,
        idlePairs: this.idlePairs || undefined,
        startsInTurn: this.startsInTurn,
        onlyPair: this.seemsSeedless ? this.onlyPair : undefined,
      },
    };
  }
}

import { finding, NO_ADVICE, type Rerun } from "../../engine/answers.js";
import { doubtAbout, SMALL_GAIN } from "../../engine/evidence.js";
import type { Answer } from "../../output/answer.js";
import { columnInWords, seated, under } from "../../output/words.js";
import { byMargin, sharedSpread, WINS } from "../../runner/tally/measure.js";
import { gamesOf } from "../../runner/tally/tally.js";
import { placeOf } from "../../stats/intervals.js";
import { zFor } from "../../stats/significance.js";
import type { PlayedMatchup } from "../../store/result.js";
import { counted } from "../../util/text.js";

/** One finding for the matchups in which wins clearly favour one side, and the margin the other. */
export function winsOrMarginAnswers(points: string | undefined, all: readonly PlayedMatchup[], rerun: Rerun): Answer[] {
  if (points === undefined) return [];
  const duels = all.filter(({ agent, opponent }) => agent !== opponent);
  const z = zFor(0.05 / Math.max(1, duels.length));
  const split = duels.filter(({ tally, distinctGames }) => {
    const [byWins, byLead] = [WINS, byMargin(points, sharedSpread([tally]))].map((measure) => {
      const figure = measure.of(tally, z);
      const edge = figure.value - measure.even;
      const isClear = placeOf(figure, measure.even, measure.even) === "outside";
      return isClear && Math.abs(edge) * measure.slope >= SMALL_GAIN ? Math.sign(edge) : 0;
    });
    return byWins * byLead < 0 && !doubtAbout(tally, "wins", distinctGames);
  });
  if (split.length === 0) return [];
  const [{ variant, agent, opponent, tally }] = split;
  const margin = byMargin(points, sharedSpread([tally]));
  const lead = margin.of(tally);
  const who = seated(agent, tally.swapSeats);
  const headline = `${who} wins ${lead.value > 0 ? "fewer" : "more"} games than ${opponent}, but ${margin.words.does(lead.value)}.`;
  const others = split.length > 1 ? ` The two also disagree in ${counted(split.length - 1, "other matchup")}.` : "";
  const evidence = `It ${WINS.words.doesWithInterval(WINS.of(tally))} and ${margin.words.doesWithInterval(lead)}, over ${counted(gamesOf(tally), "game")}.${others}`;
  const advice = `If the ${columnInWords(points)} are what counts, set "judgeBy" to "margin".`;
  const sequel = tally.stakes === undefined ? { advice, next: rerun("--set", "judgeBy=margin") } : NO_ADVICE;
  return [finding("wins-or-margin", under(variant, headline), evidence, sequel)];
}

import { outcomeInWords, placesInWords, seatName } from "../../contract/seat-words.js";
import { shellWord } from "../../output/safe-text.js";
import type { Step, Transcript } from "../../runner/transcript.js";

/** Runs of neighbours that have the same key. */
function runsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const runs: T[][] = [];
  items.forEach((item, i) =>
    i > 0 && keyOf(item) === keyOf(items[i - 1]) ? runs[runs.length - 1].push(item) : runs.push([item]),
  );
  return runs;
}

const indented = (text: string, by: string): string => text.replace(/^/gm, by);

function drawTurn(steps: readonly Step[], seats: readonly string[], explain: boolean): string[] {
  const [{ seat, typed }] = steps;
  const heading = `  ${seatName(seat, seats)}: ${steps.map(({ move }) => move).join("  ")}`;
  if (!explain) return [heading];
  const position =
    typed && seat !== "chance"
      ? [`--seat ${seat + 1} --round ${typed.round} --position ${shellWord(typed.position)}`]
      : [];
  const notes = steps.flatMap((step) => (step.notes.length > 0 ? [...step.notes, `→ ${step.move}`] : []));
  return [heading, ...[...position, ...notes].map((line) => indented(line, "      "))];
}

/** A game round by round: each seat's turn, with its reasoning if asked for, then the board. */
export function drawTranscript(
  title: string,
  { seats, frames, steps, outcome, metrics }: Transcript,
  explain: boolean,
): string {
  let played = 0;
  const rounds = runsOf(steps, ({ turn }) => Math.floor(turn / seats.length)).map((round) => {
    const turns = runsOf(round, ({ seat, turn }) => `${seat} ${turn}`).flatMap((turn) =>
      drawTurn(turn, seats, explain),
    );
    const { text } = frames[(played += round.length)];
    const board = text ? ["", indented(text, "  ")] : [];
    return [`Round ${Math.floor(round[0].turn / seats.length) + 1}`, ...turns, ...board].join("\n");
  });
  const figures = Object.keys(metrics[0]).map((name) => `${name} ${metrics.map((own) => own[name]).join(" : ")}`);
  const places = placesInWords(outcome, seats).map((line) => indented(line, "  "));
  const ending = [outcomeInWords(outcome, seats), ...places, figures.join(", ")].filter(Boolean).join("\n");
  return [title, ...rounds, ending].join("\n\n");
}

import { SingleBar } from "cli-progress";
import { grouped } from "../util/text.js";
import { printable } from "./safe-text.js";

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A bar on stderr with the rate and the time left. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    format: "{bar} {percentage}%  {status}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    linewrap: true,
  });
  private first: { played: number; time: number } | undefined;

  update(played: number, total: number, best?: string): void {
    const time = performance.now() / 1000;
    // Counted from the first report, so that the games of a resumed run don't flatter the rate.
    const first = (this.first ??= { played, time });
    const rate = (played - first.played) / (time - first.time);
    const pace =
      rate > 0
        ? `, ${rate < 10 ? rate.toFixed(1) : grouped(rate)} a second, ${duration((total - played) / rate)} left`
        : "";
    const payload = {
      status: `${grouped(played)} of ${grouped(total)} games${pace}${best ? `; ${printable(best)}` : ""}`,
    };
    if (!this.bar.isActive) this.bar.start(total, played, payload);
    this.bar.setTotal(total);
    this.bar.update(played, payload);
  }

  /** The next update draws it again. */
  clear(): void {
    this.bar.stop();
  }
}

import { report, study } from "./measure.js";
import { sweep } from "./scaling.js";

const PRINT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

export async function peakMegabytes(config: object, command = "run"): Promise<number> {
  const { stderr } = await study(command, config, ["--workers", "2"], ["--import", PRINT_PEAK]);
  return Math.round(Number(stderr.trim().split("\n").at(-1)) / 1024);
}

export async function memory(): Promise<void> {
  const few = await peakMegabytes(sweep(100, 10, 10));
  const many = await peakMegabytes(sweep(100, 100, 10));
  report("Peak memory, 10,000 variants over 1,000", `${(many / few).toFixed(2)} ×  (${many} against ${few} MB)`);
}

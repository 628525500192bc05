import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import { examples, wholeNumber } from "./flags.js";
import { print, printJson, stdoutClosed, warn } from "./io.js";

interface ReplayFlags {
  readonly game?: number;
  readonly explain?: boolean;
  readonly json?: boolean;
  readonly html?: string;
  readonly config?: string;
}

export const replay = new Command("replay")
  .summary("show a game of a run or a record, and why the AI played so")
  .description("What happened in that game, and why did the AI do it? A run's games are played again from its seed.")
  .argument("<path>", "an output folder, or a file of records")
  .option("--game <n>", "the number in games.csv", wholeNumber)
  .option("--explain", "show the agents' reasoning, and each position as `explain` takes it")
  .option("--json", "check every move, and print one line of JSON for each game")
  .option("--html <file>", "write the game as a page to step through")
  .option("--config <file>", "the config whose plug-ins the game needs")
  .addHelpText("after", examples("replay results/default --game 17 --explain", "replay games.jsonl --json"))
  .action(async (path: string, { game, explain = false, json, html, config }: ReplayFlags) => {
    const { replays } = await import("../inspect/replay/replay.js");
    const { drawTranscript } = await import("../inspect/replay/draw.js");
    const plan = config === undefined ? undefined : await (await import("../config/load.js")).loadPlan(config);
    const pages = [];
    let count = 0;
    for await (const { title, transcript, verdict, warnings, fault } of replays(path, game, plan)) {
      if (json) await printJson(verdict());
      else if (!html) await print(`${count++ > 0 ? "\n" : ""}${drawTranscript(title, transcript(), explain)}`);
      if (html && pages.push({ title, ...transcript() }) > 200)
        throw new InputError("--html: a page holds up to the limit of 200 games; pick one with --game");
      for (const warning of warnings) warn(`warning: ${warning}`);
      if (fault) throw fault;
      if (stdoutClosed) return;
    }
    if (html) await (await import("../report/write.js")).writeViewer(html, pages, warn);
    if (html) warn(`The game is in ${html}.`);
  });

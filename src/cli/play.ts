import { randomInt } from "node:crypto";
import { createInterface } from "node:readline";
import { Command } from "commander";
import { InputError } from "../contract/errors.js";
import { examples, withConfigFlags, type StudyFlags, wholeNumber } from "./flags.js";
import { print, stdoutClosed } from "./io.js";
import { openPlan } from "./lazy.js";

interface PlayFlags extends StudyFlags {
  readonly agent?: string;
  readonly seat: number;
  readonly config?: string;
  readonly variant?: string;
  readonly save?: string;
}

export const play = withConfigFlags(new Command("play"))
  .summary("play against an agent in the terminal")
  .argument("[game]", "a built-in game, the path of a module, or a unit sheet")
  .option("--agent <name>", "an agent of the config, or a type (default: the config's first, or else the game's own)")
  .option("--seat <n>", "your seat; the agent has all others", wholeNumber, 1)
  .option("--config <file>", "a JSON config, for its rules and agents")
  .option("--variant <name>", "use the rules and agents of this variant")
  .option("--seed <n>", "the agent's luck (default: a new one each time)", wholeNumber)
  .option("--save <file>", "add the game's record to this file at the end")
  .addHelpText("after", examples("play lanes", "play units.csv", "play mill --agent alphabeta --seat 2"))
  .action(async (named: string | undefined, given: PlayFlags) => {
    const { isSheetFile } = await import("../config/sheet-config.js");
    const isSheet = named !== undefined && given.config === undefined && isSheetFile(named);
    const game = isSheet ? undefined : named;
    const flags = isSheet ? { ...given, config: named } : given;
    if (game === undefined && flags.config === undefined)
      throw new InputError("name a game, as `sparring list` shows them, or a config with --config");
    const { openDialogue } = await import("../inspect/play/open.js");
    const seed = flags.seed ?? randomInt(1e6);
    const plan = await openPlan(flags.config ?? { game, agents: { random: { type: "random" } } }, { ...flags, seed });
    if (game !== undefined && game !== plan.game.name && flags.config)
      throw new InputError(`${flags.config} is a config of ${plan.game.name}, not of ${game}`);
    const dialogue = await openDialogue(plan, flags);

    await print(dialogue.greeting());
    const input = createInterface({ input: process.stdin, output: process.stdin.isTTY ? process.stderr : undefined });
    input.on("SIGINT", () => {
      process.exitCode = 130;
      input.close();
    });
    const lines = input[Symbol.asyncIterator]();
    while (!dialogue.isOver && !stdoutClosed) {
      if (process.stdin.isTTY) input.prompt();
      const line = await lines.next();
      if (line.done) break;
      if (!process.stdin.isTTY) await print(`> ${line.value}`);
      const answer = await dialogue.answer(line.value.replace("\uFEFF", ""));
      if (answer !== "") await print(`${answer}\n`);
    }
    input.close();
    if (flags.save !== undefined) await print(await dialogue.save(flags.save));
  });

import { Command, CommanderError } from "commander";
import { InputError, RunError } from "../contract/errors.js";
import { withPlace } from "../plugins/place.js";
import { packageVersion } from "../util/version.js";
import { balance } from "./balance.js";
import { check } from "./check.js";
import { claims } from "./claims.js";
import { compare } from "./compare.js";
import { explain } from "./explain.js";
import { exploit } from "./exploit.js";
import { exportCommand } from "./export.js";
import { examples } from "./flags.js";
import { gate } from "./gate.js";
import { improve } from "./improve.js";
import { init } from "./init.js";
import { Interrupted } from "./interrupt.js";
import { warn, write } from "./io.js";
import { levels } from "./levels.js";
import { list } from "./list.js";
import { merge } from "./merge.js";
import { play } from "./play.js";
import { replay } from "./replay.js";
import { report } from "./report.js";
import { run } from "./run.js";
import { studio } from "./studio.js";
import { tune } from "./tune.js";
import { worker } from "./worker.js";

const program = new Command("sparring")
  .description("Find out how a game AI really plays.")
  .version(packageVersion)
  .exitOverride()
  .configureOutput({ writeOut: (text) => void write(text), writeErr: (text) => warn(redacted(text.trimEnd())) })
  .addHelpText("after", examples("studio", "balance units.csv", "run --help"));

const GROUPS = {
  "Start here:": [studio, init],
  "Ask a question:": [run, balance, compare, claims, gate],
  "Mend the game:": [exploit, improve, levels, tune],
  "Look closer:": [report, replay, explain, play, check, list],
  "Take it further:": [exportCommand, worker, merge],
};
for (const [heading, commands] of Object.entries(GROUPS))
  for (const command of commands) program.addCommand(command.copyInheritedSettings(program).helpGroup(heading));
program.commandsGroup("Help:").helpCommand(true);

/** A mistyped command line may be echoed, and may hold the queue's password. */
function redacted(text: string): string {
  return text.replace(/(rediss?:\/\/)\S*@/gi, "$1…@");
}

/** Reports an error, and returns the exit status. Never 1: that means a failed gate and nothing else. */
export function complain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Interrupted) {
    warn(error.message);
    return error.status;
  }
  if (error instanceof InputError || error instanceof RunError) {
    warn(redacted(`error: ${error.message.replaceAll("\n", `\n${" ".repeat("error: ".length)}`)}`));
    return error instanceof InputError ? 2 : 4;
  }
  warn(redacted(`error: something unforeseen went wrong: ${withPlace(error)}`));
  warn(process.env.SPARRING_DEBUG ? String((error as Error | null)?.stack) : "Set SPARRING_DEBUG=1 to see where.");
  return 4;
}

/** Carries out the command in `process.argv`, and sets `process.exitCode`. */
export async function runCommand(): Promise<void> {
  await program.parseAsync().catch((error: unknown) => (process.exitCode = complain(error)));
}

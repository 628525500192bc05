import { Command } from "commander";
import { printJson } from "./io.js";

export const replay = new Command("replay")
  .summary("check the moves of recorded games")
  .argument("<file>", "records, one to a line")
  .option("--json", "print one line of JSON for each record")
  .action(async (file: string) => {
    const { readRecords } = await import("../studies/replay/records.js");
    const { checkRecord, gameOf } = await import("../studies/replay/check-record.js");
    const { builtInGames } = await import("../games/registry.js");
    for await (const record of readRecords(file))
      await printJson(checkRecord(record, gameOf(record, builtInGames)).verdict);
  });

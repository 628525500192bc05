import { Command } from "commander";
import { examples } from "./flags.js";
import { print, printJson } from "./io.js";

export const list = new Command("list")
  .summary("show the games and agents, with their options")
  .option("--json", "print them as JSON")
  .addHelpText("after", examples("list"))
  .action(async ({ json }: { json?: boolean }) => {
    const { drawListing, listing } = await import("../inspect/list.js");
    await (json ? printJson(listing()) : print(drawListing(listing())));
  });

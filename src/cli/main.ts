#!/usr/bin/env node
import { claimStdout, write } from "./io.js";
import { complain, runCommand } from "./program.js";
import { closePools } from "./threads.js";

claimStdout();
process.on("uncaughtException", (error) => process.exit(complain(error)));
await runCommand();
await closePools();
// A timer or socket that a plug-in left open must not keep us running.
await write("");
process.stderr.write("", () => process.exit());

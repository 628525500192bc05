#!/usr/bin/env node
import { leave, setBusy } from "../plugins/exit-guard.js";
import { claimStdout, write } from "./io.js";
import { complain, runCommand } from "./program.js";
import { closePools } from "./threads.js";

claimStdout();
setBusy(true);
process.on("uncaughtException", (error) => leave(complain(error)));
await runCommand();
await closePools();
// A timer or socket that a plug-in left open must not keep us running.
await write("");
process.stderr.write("", () => leave());

#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { leave, setBusy } from "../plugins/exit-guard.js";
import { claimStdout, write } from "./io.js";
import { complain, runCommand } from "./program.js";
import { closePools } from "./threads.js";

// Games are many small functions, and run about a tenth faster if V8 may inline more of them. The library leaves V8 alone.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=4000");
claimStdout();
setBusy(true);
process.on("uncaughtException", (error) => leave(complain(error)));
await runCommand();
await closePools();
// A timer or socket that a plug-in left open must not keep us running.
await write("");
process.stderr.write("", () => leave());

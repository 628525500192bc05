import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

createInterface({ input: process.stdin }).on("line", (line) => {
  const { legal } = JSON.parse(line);
  if (legal) writeSync(1, `${JSON.stringify({ move: legal[0] })}\n`);
});

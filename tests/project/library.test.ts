import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { LANES, ROOT } from "../support/command.js";
import { start } from "../support/processes.js";

const LIBRARY = JSON.stringify(pathToFileURL(join(ROOT, "dist/index.js")).href);

test("a program that imports the library gets no V8 flag set", async () => {
  // This tag is a hash of V8's flags.
  const program = `import { cachedDataVersionTag as tag, setFlagsFromString } from "node:v8";
    const tags = [tag()];
    await (await import(${LIBRARY})).run(${JSON.stringify(LANES)}, { workers: 1 });
    tags.push(tag());
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=4000");
    console.log(tags[0] === tags[1], tags[0] === tag());`;
  expect((await start(process.execPath, ["--input-type=module", "-e", program]).done).stdout).toBe("true false\n");
});

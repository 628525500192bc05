import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.js";

test("no files of src/ import each other in a circle, not even for types", () => {
  const done = new Set();
  const withEnding = (path) => `${path}.${existsSync(join(ROOT, "src", `${path}.ts`)) ? "ts" : "tsx"}`;
  const visit = (file, way) => {
    expect(way, "a circle of imports").not.toContain(file);
    if (done.has(file)) return;
    for (const [, path] of readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g))
      visit(withEnding(join(dirname(file), path)), [...way, file]);
    done.add(file);
  };
  for (const file of readdirSync(join(ROOT, "src"), { recursive: true })) if (/\.tsx?$/.test(file)) visit(file, []);
  expect(done.size).toBeGreaterThan(200);
});

test("--help loads no study, and the first thread starts before any game is loaded", () => {
  const loadedWith = (file) => {
    const code = readFileSync(join(ROOT, "dist", file), "utf8");
    return code + [...code.matchAll(/^import .*"\.\/(.+)";$/gm)].map(([, next]) => loadedWith(next)).join("");
  };
  for (const part of ["ZodObject", "LanesState"]) {
    expect(loadedWith("cli-study.js").includes(part), part).toBe(true);
    for (const file of ["cli.js", "cli-pool.js"])
      expect(loadedWith(file).includes(part), `${part} in ${file}`).toBe(false);
  }
});

import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buildTypes } from "../../scripts/build/types.mjs";
import { Project, ROOT } from "./command.js";
import { start } from "./processes.js";

/** A TypeScript project outside the checkout, with a copy of the built package and of its types. */
export class UserProject extends Project {
  /** Beside the package's own dependencies, it has `packages`. */
  static async with(packages) {
    const project = new UserProject({ "package.json": { type: "module" } });
    const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    const home = (...parts) => project.path("node_modules/sparring", ...parts);
    cpSync(join(ROOT, "dist"), home("dist"), { recursive: true, filter: (path) => !/dist.tested/.test(path) });
    cpSync(join(ROOT, "package.json"), home("package.json"));
    await buildTypes(home(manifest.exports["."].types));
    for (const name of [...Object.keys(manifest.dependencies), ...packages]) {
      mkdirSync(dirname(project.path("node_modules", name)), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), project.path("node_modules", name), "junction");
    }
    return project;
  }

  /** Compiles strictly, and returns the compiler's complaints, each with the line that it is about. */
  async compile(files, options = {}) {
    const compilerOptions = {
      module: "nodenext",
      target: "es2023",
      types: ["node"],
      strict: true,
      noUncheckedIndexedAccess: true,
      exactOptionalPropertyTypes: true,
      verbatimModuleSyntax: true,
      skipLibCheck: true,
      ...options,
    };
    this.write("tsconfig.json", { compilerOptions, files });
    const { status, stdout, stderr } = await start("npx", ["--no", "--", "tsc", "--project", this.folder], {
      cwd: ROOT,
    }).done;
    if (status === 0) return [];
    return (stdout + stderr)
      .trim()
      .split(/\n(?! )/)
      .map((complaint) => {
        const [, file, line] = /^(.+?)\((\d+),\d+\)/.exec(complaint) ?? [];
        return file ? `${readFileSync(resolve(ROOT, file), "utf8").split("\n")[line - 1]}\n${complaint}` : complaint;
      });
  }
}

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Which folders each folder of src/ may import from. docs/architecture.md draws the same picture. */
const mayImport = {
  core: [],
  stats: [],
  agents: ["core"],
  games: ["core", "agents"],
  config: ["core", "agents", "games"],
  output: ["core"],
  runner: ["core", "stats", "config", "output"],
  queue: ["core", "config", "runner"],
  store: ["core", "config", "output", "runner"],
  report: ["core", "stats", "output", "runner", "store"],
  studies: ["core", "stats", "agents", "games", "config", "output", "runner", "queue", "store", "report"],
  cli: ["core", "games", "config", "output", "runner", "queue", "store", "report", "studies"],
};

const layers = Object.entries(mayImport).map(([folder, allowed]) => {
  const barred = Object.keys(mayImport).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join("|")})/`, message: `src/${folder} may import: ${allowed.join(", ")}` },
    { regex: "/games/(?!registry\\.js)", message: "only the registry names a game" },
  ];
  return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: ["dist", "results"] },
  js.configs.recommended,
  tseslint.configs.strict,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  {
    files: ["src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-unsafe-argument": "error",
      "@typescript-eslint/no-unsafe-assignment": "error",
      "@typescript-eslint/no-unsafe-member-access": "error",
      "@typescript-eslint/no-unsafe-return": "error",
    },
  },
  layers,
);

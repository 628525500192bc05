import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const PLAY = ["util", "contract", "match", "games"];
const MACHINERY = [...PLAY, "plugins", "output", "stats", "config", "runner", "store", "report"];

/** Which folders each folder of src/ may import from. docs/architecture.md draws the same picture. */
const mayImport = {
  util: [],
  stats: [],
  contract: ["util"],
  output: ["util", "contract"],
  match: ["util", "contract"],
  agents: ["util", "contract", "match"],
  games: ["util", "contract", "match", "agents"],
  plugins: [...PLAY, "output"],
  config: [...PLAY, "agents", "plugins", "output"],
  runner: [...PLAY, "plugins", "output", "stats"],
  store: [...PLAY, "output", "config", "runner"],
  report: [...PLAY, "output", "stats", "runner", "store"],
  engine: MACHINERY,
  studies: [...MACHINERY, "agents", "engine"],
  inspect: [...MACHINERY, "agents", "engine", "studies"],
  studio: [...MACHINERY, "agents", "engine", "studies", "inspect"],
  cli: [...MACHINERY, "engine", "studies", "inspect", "studio"],
};

/** These would mean other places on Windows than `node:path` does. */
const ONE_SYSTEMS_PATHS = { regex: "^(node:)?path/", message: 'import "node:path", which is right on every system' };

const layers = Object.entries(mayImport).map(([folder, allowed]) => {
  const barred = Object.keys(mayImport).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join("|")})/`, message: `src/${folder} may import: ${allowed.join(", ")}` },
    { regex: "/games/(?!registry\\.js|tools/)", message: "only the registry names a game" },
    ONE_SYSTEMS_PATHS,
  ];
  return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: ["dist", "results"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ["**/*.{js,mjs,cjs}"],
    languageOptions: { globals: { process: "readonly", console: "readonly", performance: "readonly" } },
  },
  {
    files: ["**/*.cjs"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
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
  { rules: { "no-restricted-imports": ["error", { patterns: [ONE_SYSTEMS_PATHS] }] } },
  layers,
);

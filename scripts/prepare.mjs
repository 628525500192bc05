import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// npm 10 runs `prepare` again on every `npx`.
if (process.env.npm_command !== "exec" || !existsSync("dist/cli.js")) {
  // A global install from git comes without the development dependencies.
  if (!existsSync("node_modules/typescript")) {
    execSync("npm ci --global=false --ignore-scripts --include=dev --prefix .", { stdio: "inherit" });
  }
  await import("./build/main.mjs");
}

import { codeOf } from "../contract/errors.js";
import { printable } from "../output/safe-text.js";

let writeResult = (text: string, done: () => void): boolean => process.stdout.write(text, done);

/** Set once the reader has gone, as `head` does. */
export let stdoutClosed = false;

/** Keeps stdout for results: whatever else is printed, by a plug-in for one, goes to stderr. */
export function claimStdout(): void {
  writeResult = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", (error: Error) => {
    stdoutClosed = true;
    if (codeOf(error) === "EPIPE") return;
    warn(`error: can't write the output: ${error.message}`);
    process.exitCode = 4;
  });
}

/** Resolves once it is written, so that a slow reader slows us down. */
export function write(text: string): Promise<void> {
  return new Promise((resolve) => (stdoutClosed ? resolve() : writeResult(text, () => resolve())));
}

export function print(text: string): Promise<void> {
  return write(`${printable(text)}\n`);
}

export function printJson(value: unknown, indent?: number): Promise<void> {
  return print(JSON.stringify(value, null, indent));
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Lines are broken only for a terminal, or where COLUMNS asks for it. */
export function screenOf({ isTTY, columns }: NodeJS.WriteStream): { width: number; styled: boolean } {
  return {
    width: (isTTY && columns) || Number(process.env.COLUMNS) || Infinity,
    styled: isTTY && !process.env.NO_COLOR,
  };
}

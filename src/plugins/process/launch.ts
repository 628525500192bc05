// Starts a program, or says why it can't be started. No message has its arguments, which may hold a key.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import crossSpawn from "cross-spawn";
import { codeOf, fileTrouble } from "../../contract/errors.js";
import { NotStarted } from "../../match/outside.js";
import { beginningOf, isFile, isFolder } from "../files.js";
import { IS_WINDOWS } from "./children.js";

/** What may be started. */
export interface Program {
  readonly command: readonly string[];
  readonly folder: string;
  /** What differs from our own environment. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

const isPath = (name: string): boolean => /[/\\]/.test(name);

/** The file that a program's name stands for. Windows also looks in the working folder, and tries some endings. */
function fileOf({ command: [name], folder }: Program): string | undefined {
  const { PATH = "", PATHEXT = ".COM;.EXE;.BAT;.CMD" } = process.env;
  const folders = isPath(name) ? [folder] : [...(IS_WINDOWS ? [folder] : []), ...PATH.split(delimiter)];
  const paths = folders.map((each) => resolve(folder, each, name));
  const endings = IS_WINDOWS ? PATHEXT.split(";").filter(Boolean) : [];
  const withEndings = paths.flatMap((path) => endings.map((ending) => path + ending));
  return [...withEndings, ...paths].find(isFile);
}

/** What follows the `#!` of a script, up to the line feed. */
const shebangOf = (file: string): string | undefined => /^#! *([^\n\0]*)/.exec(beginningOf(file))?.[1];

/** The system gives one code for many causes, so this looks at the files. */
function causeOf(program: Program, error: unknown): string {
  const { command, folder } = program;
  const [name] = command;
  const code = codeOf(error);
  const file = fileOf(program);
  if (!isFolder(folder)) return `there is no folder ${folder} for it to run in`;
  if (isPath(name) && isFolder(resolve(folder, name))) return "it is a folder, not a program";
  if (file && code === "EACCES") return "it isn't marked as a program; do that with chmod +x";
  if (code !== "ENOENT") return fileTrouble(error);
  if (file) return `it needs ${shebangOf(file)?.split(/\s/)[0] ?? "a loader"}, which isn't there`;
  return !isPath(name) && existsSync(resolve(folder, name))
    ? `there is no such program on the PATH; for the file of that name, write "./${name}"`
    : "there is no such program";
}

const refusal = ({ command: [name] }: Program, cause: string): NotStarted =>
  new NotStarted(`can't be started: "${name}": ${cause}`);

/** For the error that a process reports in place of starting. */
export const whyNotStarted = (program: Program, error: unknown): string =>
  refusal(program, causeOf(program, error)).message;

/** Throws `NotStarted` where that is known at once. */
export function launch(program: Program): ChildProcessWithoutNullStreams {
  const [name, ...args] = program.command;
  const file = fileOf(program);
  if (!IS_WINDOWS && file && shebangOf(file)?.endsWith("\r"))
    throw refusal(
      program,
      "its first line ends as on Windows (CRLF), which this system can't read; save it with LF, or begin the command with the program that runs it",
    );
  const env = { ...process.env, ...program.env };
  const options = { cwd: program.folder, env, detached: !IS_WINDOWS, windowsHide: true };
  try {
    // Windows itself starts only real programs. A script, such as a .cmd, needs one that runs it.
    return IS_WINDOWS && file && !/\.(exe|com)$/i.test(file)
      ? (crossSpawn(file, args, options) as ChildProcessWithoutNullStreams)
      : spawn(name, args, options);
  } catch (error) {
    throw refusal(program, causeOf(program, error));
  }
}

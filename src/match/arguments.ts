// A command's arguments may hold a key. So what gets mailed or uploaded has only its program, and a digest of the rest.
import { createHash } from "node:crypto";
import { isObject, type Path } from "../util/json.js";

const DIGEST = /^\(arguments [0-9a-f]{12}\)$/;

export const isHidden = (command: readonly string[]): boolean => command.length === 2 && DIGEST.test(command[1]);

function digestOf(words: readonly string[]): string {
  return `(arguments ${createHash("sha256").update(JSON.stringify(words)).digest("hex").slice(0, 12)})`;
}

/** To do this twice changes nothing. */
export function programOf(command: readonly string[]): string[] {
  return command.length < 2 || isHidden(command) ? [...command] : [command[0], digestOf(command.slice(1))];
}

const isWords = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((word) => typeof word === "string");

/** A dotted path to a command, or to one of its words. */
const COMMAND_PATH = /^(agents\..+|game)\.(command|build)(\.[1-9]\d*)?$/;

/** Whether `--set` with this `PATH=VALUE` may name arguments. */
export function setsCommand(text: string): boolean {
  const [dotted] = text.replace(/^'/, "").split("=");
  return COMMAND_PATH.test(dotted) || /"(command|build)"/.test(text);
}

/** Up to 0.2.0, a command's name among a run's plug-ins had all its words. */
const WHOLE_KEY = /(?<=^the command )\[(?:"(?:[^"\\]|\\.)*",?)+\]/;

const hiddenKey = (key: string): string =>
  key.replace(WHOLE_KEY, (list) => JSON.stringify(programOf(JSON.parse(list) as string[])));

/** What a config changes in its variants, its sweep and its tuning. Only there can a command stand without its agent. */
const isChange = (path: Path): boolean =>
  path.some((key, i) => key === "sweep" || key === "tune" || (key === "variants" && typeof path[i + 1] === "string"));

function hidden(value: unknown, path: Path, isCommand: boolean): unknown {
  if (typeof value === "string") return isCommand && !DIGEST.test(value) ? digestOf([value]) : hiddenKey(value);
  if (isCommand && isWords(value)) return programOf(value);
  if (Array.isArray(value)) return value.map((item, i) => hidden(item, [...path, i], isCommand));
  if (!isObject(value)) return value;
  const runs = value.type === "process" || "ref" in value || path.at(-1) === "game" || isChange(path);
  const entries = Object.entries(value).map(([key, part]) => {
    const namesCommand = COMMAND_PATH.test(key) || (["command", "build"].includes(key) && isWords(part));
    return [hiddenKey(key), key === "rules" ? part : hidden(part, [...path, key], runs && namesCommand)];
  });
  return Object.fromEntries(entries);
}

/** A config, a match or anything made of them, with each command cut down to `programOf` it. */
export const withoutArguments = <T>(value: T): T => hidden(value, [], false) as T;

/** One of several choices for a path, as a table names it. Of a command, that is only the words in which it differs. */
export function choiceShown(dotted: string, value: unknown, choices: readonly unknown[]): unknown {
  if (!COMMAND_PATH.test(dotted) || !isWords(value)) return withoutArguments(value);
  const isShared = (word: string): boolean => choices.every((choice) => isWords(choice) && choice.includes(word));
  return value.filter((word, i) => i === 0 || !isShared(word));
}

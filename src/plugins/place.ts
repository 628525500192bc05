import { existsSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf } from "../contract/errors.js";

const OUR_FOLDER = fileURLToPath(new URL(".", import.meta.url));

/** An error's message with the line of the user's code that threw it, which is all of a stack trace that helps. */
export function withPlace(error: unknown): string {
  const frames = (error instanceof Error ? (error.stack ?? "") : "").matchAll(
    /^\s+at (?:.*? \()?(.+?)(?:\?[^:]*)?:(\d+):\d+\)?$/gm,
  );
  for (const [, address, line] of frames) {
    const file = address.startsWith("file:") ? fileURLToPath(address) : address;
    if (!existsSync(file) || file.startsWith(OUR_FOLDER) || file.includes("node_modules")) continue;
    return `${messageOf(error)} (${relative(".", file)}:${line})`;
  }
  return messageOf(error);
}

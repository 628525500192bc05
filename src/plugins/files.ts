// Questions about files, to which any failure is a no.
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";

export const isFile = (path: string | URL): boolean => existsSync(path) && statSync(path).isFile();
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** The first bytes of a file as text, or none if it can't be read. */
export function beginningOf(file: string): string {
  const bytes = Buffer.alloc(256);
  try {
    const descriptor = openSync(file, "r");
    const length = readSync(descriptor, bytes);
    closeSync(descriptor);
    return bytes.toString("utf8", 0, length);
  } catch {
    return "";
  }
}

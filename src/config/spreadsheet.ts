import { InputError } from "../core/errors.js";

export function readRule(file: string, ..._rest: unknown[]): Promise<unknown> {
  throw new InputError(file + _rest.length);
}

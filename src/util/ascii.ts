/** JSON or JavaScript with `\u` escapes for all that isn't ASCII, so that it reads the same in any encoding. */
export const inAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

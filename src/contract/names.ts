/** Why a text can't name a unit type, if it can't. Designers' names are taken as they are. */
export function typeNameTrouble(name: string): string | undefined {
  if (name.trim() === "") return "a name can't be empty";
  if (name !== name.trim()) return "a name can't begin or end with a space";
  if (name === "__proto__") return "this name is reserved";
  if (/\p{Cc}/u.test(name)) return "a name can't contain a line break or another control character";
  if (name.length > 200) return "a name has 200 characters at most";
  return undefined;
}

/** The same for an agent or a procedure. */
export function nameTrouble(name: string): string | undefined {
  if (name.includes(".")) return "a name can't contain a dot, which separates the parts of a path";
  if (/^\d+$/.test(name)) return "a name can't be all digits";
  return typeNameTrouble(name);
}

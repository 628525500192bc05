/** Why the unit types of a table can't be judged as equals, by taking each away in turn. */
export interface Inequality {
  readonly kind: "dealt" | "priced" | "tiered";
  /** For the middle of a sentence. */
  readonly reason: string;
  readonly evidence: string;
  /** The advice, which the command with these further `words` follows. */
  readonly cure: string;
  readonly words: readonly string[];
  /** Where the types have prices: whether this one is as mighty as a far dearer one. */
  readonly isBargain?: (name: string) => boolean;
}

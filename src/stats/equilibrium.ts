import { solve } from "yalps";

/** The mix of strategies that no single one beats. `scores[i][j]` is i's score against j. */
export function equilibrium(scores: readonly (readonly number[])[]): number[] {
  // With every payoff above 0, the least total weight that earns 1 against each strategy is the mix, scaled.
  const { variables } = solve(
    {
      direction: "minimize",
      objective: "weight",
      constraints: Object.fromEntries(scores.map((_, j) => [`against ${j}`, { min: 1 }])),
      variables: scores.map(
        (row, i) =>
          [i, { weight: 1, ...Object.fromEntries(row.map((score, j) => [`against ${j}`, 1 + score])) }] as const,
      ),
    },
    { precision: 1e-10 },
  );
  const weights = new Map(variables);
  const total = variables.reduce((sum, [, weight]) => sum + weight, 0);
  return scores.map((_, i) => (weights.get(i) ?? 0) / total);
}

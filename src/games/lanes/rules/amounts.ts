/** Hit points, damage, points and gold are reckoned in whole thousandths, so that they add up exactly. */
export function thousandths(value: number): number {
  // Fifteen digits drop the binary noise that would round 1.0005 down.
  return Math.round(value < 1e9 && value % 1 !== 0 ? Number((value * 1000).toPrecision(15)) : value * 1000);
}

/** The number of move sequences of this length. */
export function perft(state, depth) {
  const moves = state.legalMoves();
  if (depth === 1) return moves.length;
  let count = 0;
  for (const move of moves) {
    const next = state.clone();
    next.play(move);
    count += perft(next, depth - 1);
  }
  return count;
}

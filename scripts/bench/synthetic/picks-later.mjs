export default { create: () => ({ choose: async (view, rng) => rng.pick(view.legalMoves()) }) };

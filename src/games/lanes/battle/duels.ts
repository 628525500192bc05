// The battles in which only the two foremost fight.
import { type Fight, SECOND } from "./lane.js";

/** They strike each other at the same moment, until one falls. The blows are counted, since there may be billions. */
export const duel: Fight = (lane) => {
  const { hp, ends } = lane;
  let a = 0;
  let b = SECOND;
  while (a < ends[0] && b < ends[1]) {
    const dealt = lane.meanDamage(a, b);
    const taken = lane.meanDamage(b, a);
    const blows = Math.ceil(Math.min(hp[b] / dealt, hp[a] / taken));
    if (blows === Infinity) break;
    if ((hp[a] -= blows * taken) <= 0) a++;
    if ((hp[b] -= blows * dealt) <= 0) b++;
  }
  return lane.winner(a, b);
};

/** The one with the higher factor on the other wins unharmed. */
export const counter: Fight = (lane) => {
  const { hp, ends, members, roster } = lane;
  let a = 0;
  let b = SECOND;
  while (a < ends[0] && b < ends[1]) {
    const edge = roster.factor(members[a], members[b]) - roster.factor(members[b], members[a]);
    if (edge <= 0) hp[a++] = 0;
    if (edge >= 0) hp[b++] = 0;
  }
  return lane.winner(a, b);
};

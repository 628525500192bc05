import { piecesOf, asTurn } from "../../../agents/script.js";
import type { Rng } from "../../../contract/rng.js";
import type { State } from "../../../contract/state.js";
import type { AgentSpec } from "../../../match/spec.js";
import { member, type JsonObject } from "../../../util/json.js";
import { OPENING_ROUNDS } from "../agents/opening.js";
import { type DocumentedOptions, OPENINGS, type DocumentedSpec } from "../agents/options.js";
import { LANE_CHOICES, type Step, type LaneChoice, dispatched, situations } from "../agents/procedures.js";
import { LANE_WORDS, chainInWords, UNIT_WORDS } from "../agents/wording.js";
import { LanesState } from "../state.js";
import { variedLine } from "./tricks.js";

/** One change to an agent. A later one in the same slot replaces it. */
export interface Edit {
  readonly slot: string;
  readonly value: unknown;
}

type PartEdit = Edit & { readonly part: string };

/** An agent's procedures, laid out for editing by hand. Each choice is a value and its words. */
export interface Playbook {
  readonly situations: readonly { readonly key: string; readonly label: string; readonly procedure: string }[];
  readonly procedures: Readonly<Record<string, { readonly steps: readonly JsonObject[]; readonly deploy?: string }>>;
  readonly choices: Readonly<Record<"unit" | "from" | "jump", readonly (readonly [string, string])[]>>;
}

const WEIGHTS = ["bonus", "block", "counter", "margin"] as const;
const WEIGHT_VALUES = [0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 10];
const TARGETS = [...LANE_CHOICES, "any", "same", "other", undefined] as const;

/** A slot is a path into the options. A procedure's name has no dot. */
const pathOf = ({ slot }: Edit): string[] => slot.split(".");

/** Nearly every lane is won by one side or the other, so such situations come up most. */
function likelySituation(lanes: number, rng: Rng): [held: number, threatened: number] {
  const draws = Array.from({ length: lanes }, () => rng.next());
  return [draws.filter((draw) => draw < 0.43).length, draws.filter((draw) => draw >= 0.57).length];
}

/** With one of its words changed, or all. */
function variedStep(step: Step, rng: Rng): Step {
  const drawn = {
    from: rng.pick(LANE_CHOICES),
    unit: rng.pick([undefined, "spare", "any", "any"] as const),
    jump: rng.pick(TARGETS),
    convert: rng.next() < 0.5 || undefined,
  };
  const varied = rng.pick<() => Step>([
    () => drawn,
    () => drawn,
    () => ({ ...step, from: drawn.from }),
    () => ({ ...step, unit: drawn.unit }),
    () => ({ ...step, jump: drawn.jump }),
    () => ({ ...step, convert: !step.convert || undefined }),
    () => ({ ...step, else: step.else && rng.next() < 0.5 ? undefined : drawn }),
  ])();
  const whole = (each: Step): Step => ({
    ...each,
    convert: each.convert || !each.jump || undefined,
    else: each.else && whole(each.else),
  });
  return whole(varied);
}

/** In proportion to the most that a lane is worth. */
function noiseEdit(spec: AgentSpec, share: number): PartEdit {
  const { bonus, block, counter, margin } = (spec as DocumentedSpec).weights;
  const worth = Math.max(bonus, block, counter * (1 + margin));
  return { part: "weights", slot: "noise", value: Number((share * worth).toPrecision(2)) };
}

function openingEdit({ opening }: DocumentedSpec, start: LanesState, rng: Rng): Edit {
  if (rng.next() < 0.15) return { slot: "retreatChance", value: rng.pick([0, 0.25, 0.5, 0.75, 1]) };
  if (rng.next() < 0.2) return { slot: "opening", value: rng.pick([...OPENINGS, [], [""], ["", ""]]) };
  const turns =
    typeof opening === "string" || opening.length === 0 ? new Array<string>(OPENING_ROUNDS).fill("") : opening;
  return { slot: "opening", value: variedLine(turns.map(piecesOf), start, start.toMove, false, rng).map(asTurn) };
}

function withEdit(agent: DocumentedSpec, edit: Edit): DocumentedSpec {
  const [option, key, part, place] = pathOf(edit);
  if (option !== "procedures")
    return { ...agent, [option]: key === undefined ? edit.value : { ...(agent[option] as object), [key]: edit.value } };
  const procedure = agent.procedures[key];
  // Steps are taken in turn, so a list that grows first spells out what it did anyway.
  const steps = Array.from({ length: Math.max(procedure.steps.length, Number(place) + 1) }, (_, i) =>
    i === Number(place) ? (edit.value as Step) : (procedure.steps[i % procedure.steps.length] ?? edit.value),
  );
  const changed = part === "deploy" ? { ...procedure, deploy: edit.value as LaneChoice } : { ...procedure, steps };
  return { ...agent, procedures: { ...agent.procedures, [key]: changed } };
}

function openingInWords(opening: DocumentedOptions["opening"]): string {
  if (typeof opening === "string")
    return {
      documented: "Open with the design's script",
      fixed: "Open with the design's script, taking the first option at every choice",
      random: "Play rounds 1 to 3 at random",
      greedy: "In rounds 1 to 3, drop the script and play whatever is best for the next battle",
    }[opening];
  if (opening.length === 0) return "Drop the opening, and use the procedures from round 1";
  const then = `use the procedures from round ${opening.length + 1}`;
  if (opening.every((turn) => turn === ""))
    return `Drop the script: play whatever is best for the next battle at first, and ${then}`;
  return `Always open with ${opening.map((turn) => piecesOf(turn).join(" ")).join("; ")}, and ${then}`;
}

/** How the documented AI can be changed, for `improve` and the studio. */
export const editor = {
  type: "documented",
  playbook(spec: AgentSpec, lanes: number): Playbook {
    const { dispatch, procedures } = spec as DocumentedSpec;
    // Nearly every lane is won by one side or the other, so those situations come first.
    const rows = situations(lanes).sort(([a, b], [c, d]) => c * d - a * b || c + d - a - b);
    return {
      situations: rows.map(([held, threatened]) => ({
        key: `${held}-${threatened}`,
        label: `${held} held, ${threatened} threatened`,
        procedure: dispatched(dispatch, held, threatened),
      })),
      procedures: procedures as unknown as Playbook["procedures"],
      choices: {
        unit: Object.entries(UNIT_WORDS),
        from: LANE_CHOICES.map((lane) => [lane, LANE_WORDS[lane]]),
        jump: Object.entries(LANE_WORDS),
      },
    };
  },
  /** What `--keep` may name. */
  parts: (agent: AgentSpec): string[] => [
    "opening",
    "weights",
    "dispatch",
    ...Object.keys((agent as DocumentedSpec).procedures),
  ],
  /** A random edit of the agent as it is now, and the part that it changes. */
  propose(spec: AgentSpec, state: State, rng: Rng): PartEdit {
    const start = state as LanesState;
    const agent = spec as DocumentedSpec;
    const [held, threatened] = likelySituation(start.rules.lanes, rng);
    const name = dispatched(agent.dispatch, held, threatened);
    const kind = rng.next();
    if (kind < 0.15) return { part: "weights", slot: `weights.${rng.pick(WEIGHTS)}`, value: rng.pick(WEIGHT_VALUES) };
    if (kind < 0.17) return { part: "weights", slot: "skipBadSteps", value: !agent.skipBadSteps };
    if (kind < 0.35) return { part: "opening", ...openingEdit(agent, start, rng) };
    const names = Object.keys(agent.procedures);
    if (kind < 0.44) return { part: "dispatch", slot: `dispatch.${held}-${threatened}`, value: rng.pick(names) };
    if (kind < 0.54) return { part: name, slot: `procedures.${name}.deploy`, value: rng.pick(LANE_CHOICES) };
    const { steps } = agent.procedures[name];
    const place = rng.int(Math.max(1, start.side(start.toMove).actionPoints));
    const value = variedStep(steps[place % steps.length] ?? { from: "any" }, rng);
    return { part: name, slot: `procedures.${name}.steps.${place}`, value };
  },
  /** The edits that make it hard to predict. A scripted opening has few branches, so a trick can count on it. */
  randomise: (spec: AgentSpec): PartEdit[] => [{ part: "opening", slot: "opening", value: [] }, noiseEdit(spec, 1.3)],
  /** The edit that makes it a little harder to predict still, at some cost in strength. */
  addNoise(spec: AgentSpec): PartEdit {
    const { value } = noiseEdit(spec, 0.3);
    return { part: "weights", slot: "noise", value: Number((Number(spec.noise ?? 0) + Number(value)).toPrecision(2)) };
  },
  apply: (agent: AgentSpec, edits: readonly Edit[]): AgentSpec =>
    // The later steps first, so that each edit changes only its own step of the list as it was.
    edits.toSorted((a, b) => (a.slot < b.slot ? 1 : -1)).reduce(withEdit, agent as DocumentedSpec),
  /** As a sentence, for the agent as it is before this edit. */
  inWords(spec: AgentSpec, edit: Edit): string {
    const agent = spec as DocumentedSpec;
    const { value } = edit;
    const [option, key, part, place] = pathOf(edit);
    if (option === "weights") return `Change the ${key} weight from ${member(agent.weights, key)} to ${value}.`;
    if (option === "noise")
      return `Add a random amount of up to ±${value} to every value that it compares, so that it can't be foreseen.`;
    if (option === "skipBadSteps")
      return value
        ? "Leave out a step whose best move would lower the value."
        : "Take every step, even if it lowers the value.";
    if (option === "retreatChance")
      return `In round 2, let the first unit retreat with a chance of ${value} instead of ${agent.retreatChance}.`;
    if (option === "opening") return `${openingInWords(value as DocumentedOptions["opening"])}.`;
    if (option === "dispatch") {
      const [held, threatened] = key.split("-").map(Number);
      return `With ${held} held and ${threatened} threatened, play ${value} instead of ${dispatched(agent.dispatch, held, threatened)}.`;
    }
    if (part === "deploy") return `In ${key}, put the new unit into ${LANE_WORDS[value as LaneChoice]}.`;
    const verb = Number(place) < agent.procedures[key].steps.length ? "change" : "add";
    return `In ${key}, ${verb} step ${Number(place) + 1}: ${chainInWords(value as Step)}.`;
  },
};

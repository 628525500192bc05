import { basename } from "node:path";
import { z } from "zod";
import { validate } from "../config/schema/validate.js";
import { InputError } from "../contract/errors.js";
import { builtInGames } from "../games/registry.js";
import { knownAgent } from "../studies/search/options.js";
import { Board } from "./board.js";
import { jobRequestSchema } from "./protocol.js";
import { type SentTable, Studio } from "./studio.js";
import { writeGate } from "./take-along.js";

const table = z.strictObject({ name: z.string().max(200), base64: z.string() });
const bytesOf = ({ name, base64 }: z.output<typeof table>): SentTable => ({
  name: basename(name),
  bytes: Buffer.from(base64, "base64"),
});
const watched = { agent: z.string().optional(), topic: z.enum(["standings", "verdicts", "nothing"]).optional() };

interface Action {
  /** Whether the config, or what is watched of it, is different afterwards. */
  readonly refreshes: boolean;
  run(studio: Studio, body: unknown): unknown;
}

function action<Shape extends z.ZodRawShape>(
  refreshes: boolean,
  shape: Shape,
  run: (studio: Studio, body: z.output<z.ZodObject<Shape>>) => unknown,
): Action {
  return {
    refreshes,
    run(studio, body) {
      const { value, problems } = validate(z.strictObject(shape), body);
      if (!value) throw new InputError(problems.map(({ path, message }) => `${path.join(".")}: ${message}`).join("\n"));
      return run(studio, value);
    },
  };
}

function boardOf({ board }: Studio): Board {
  if (!board) throw new InputError("no game is being played");
  return board;
}

/** All that the page can ask for, by name. */
export const ACTIONS: Readonly<Record<string, Action>> = {
  begin: action(true, { game: z.enum([...builtInGames.keys()]), table: table.optional() }, (studio, body) =>
    studio.begin(body.game, body.table && bytesOf(body.table)),
  ),
  edit: action(true, { path: z.array(z.string()), value: z.unknown().optional() }, (studio, { path, value }) =>
    studio.edit(path, value),
  ),
  table: action(true, table.shape, (studio, body) => studio.useTable(bytesOf(body))),
  "add-agent": action(true, { type: z.string() }, (studio, { type }) => studio.addAgent(type)),
  undo: action(true, {}, ({ workspace }) => workspace.undo()),
  save: action(true, {}, ({ workspace }) => workspace.save()),
  reload: action(true, { keepsEdits: z.boolean() }, ({ workspace }, { keepsEdits }) => workspace.reload(keepsEdits)),
  watch: action(true, watched, (studio, body) => studio.watch(body)),

  start: action(false, jobRequestSchema.shape, (studio, request) => studio.startJob(request)),
  stop: action(false, {}, ({ job }) => job?.stop()),
  accept: action(true, {}, (studio) => studio.endJob(true)),
  dismiss: action(false, {}, (studio) => studio.endJob(false)),

  "new-game": action(false, { opponent: z.string(), seat: z.number().int() }, async (studio, { opponent, seat }) => {
    const { plan } = studio.workspace.draft;
    const board = await Board.begin(plan, knownAgent(plan.config, opponent, "opponent"), seat);
    await studio.board?.leave();
    studio.board = board;
  }),
  move: action(false, { move: z.string() }, (studio, { move }) => boardOf(studio).play(move)),
  "take-back": action(false, {}, (studio) => boardOf(studio).undo()),
  hint: action(false, {}, (studio) => boardOf(studio).hint()),

  gate: action(false, {}, ({ workspace, agent, pool }) => writeGate(workspace, agent, pool)),
};

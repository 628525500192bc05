import type { Plan } from "../config/plan.js";
import type { Variant } from "../config/variants.js";
import type { SheetAccount } from "../contract/sheet-account.js";
import type { Row, Table } from "../contract/table.js";
import type { Answer } from "../output/answer.js";
import type { Block } from "../output/terminal.js";
import type { ExampleGame, PlayedMatchup } from "../store/result.js";
import type { Flags } from "./answers.js";
import type { Session } from "./session.js";

/** Of a study that can go by the margin. */
export interface Judging {
  /** Those that it plays. */
  readonly variants: readonly Variant[];
  /** Where it may do so by itself: whose self-play settles that, and about how many games the study has. */
  readonly selfPlay?: {
    readonly agent: string;
    readonly games: number;
    /** Whether it adds up the results of all variants. */
    readonly isPooled?: boolean;
  };
}

/** A question that games answer. It asks a session for tallies, and returns tables. */
export interface Study<Details extends object = object> {
  readonly name: string;
  /** The files that it may write, beside those that every study does. */
  readonly files: readonly string[];
  /** Files that it leaves in its folder, if a run with other options wrote them. */
  readonly spares?: RegExp;
  /** How each file that its collectors append to begins. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Whatever its results depend on beside the config. */
  readonly options?: object;
  /** The flags that give those options, for a finding's `next`. */
  readonly flags?: Flags;
  /** What its default output folder's name ends in. */
  readonly suffix?: string;
  /** Whether it can do without seeing the moves, and so takes a game that plays itself. */
  readonly takesWholeGames?: boolean;
  /** Whether an unfinished one is discarded without `--restart`. */
  readonly disposable?: boolean;
  /** Without it, it always goes by wins. */
  readonly judging?: Judging;
  /** If a journal turns out to be of other jobs, this is called again, so it keeps no state outside itself. */
  answer(session: Session): Promise<Conclusion<Details>>;
}

export type StudyMaker<Details extends object> = (plan: Plan) => Study<Details> | Promise<Study<Details>>;

export interface Conclusion<Details extends object = object> {
  readonly tables: readonly Table[];
  /** The most important first. */
  readonly answers: readonly Answer[];
  readonly warnings: readonly string[];
  /** What the terminal shows below the first answers. */
  readonly display: readonly Block[];
  /** What only this kind of study has, for `--json`, the library and result.json. */
  readonly details: Details;
  readonly matchups?: readonly PlayedMatchup[];
  readonly games?: readonly ExampleGame[];
  /** Further files, by name. */
  readonly texts?: Readonly<Record<string, string | Uint8Array>>;
}

/** What `--json` prints and the library returns. */
export type StudyResult<Details extends object = object, Tables extends object = object> = Details & {
  /** The command, such as `run`. */
  readonly study: string;
  /** The config's. */
  readonly name: string;
  /** How the unit sheet was read, where there is one. */
  readonly sheet?: SheetAccount;
  /** What it found, the most important first. */
  readonly answers: readonly Answer[];
  /** What may make the findings misleading. */
  readonly warnings: readonly string[];
  /** Each CSV file but games.csv, by its name without the ending. */
  readonly tables: Readonly<Tables> & Readonly<Record<string, Row[]>>;
};

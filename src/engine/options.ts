/** How far a study has come, in games. */
export interface Progress {
  /** So far, those of a resumed run included. */
  readonly played: number;
  /** As far as it is known; a gate mostly stops sooner. */
  readonly total: number;
  /** Of a search: the best that it has so far, in a few words. */
  readonly best?: string;
  /** Once the games are played: what is being done, if it takes a while. */
  readonly finishing?: string;
}

/** Where and how a study is played. None of this changes a result. */
export interface ExecuteOptions {
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** Threads; by default one for each core. */
  readonly workers?: number;
  /** The address of a Redis whose workers play the games. */
  readonly queue?: string;
  /** Go on with the unfinished run in `out`. */
  readonly resume?: boolean;
  /** Discard the unfinished run in `out`. */
  readonly restart?: boolean;
  /** Stops the study, which then rejects with the signal's reason. What was finished stays in `out`. */
  readonly signal?: AbortSignal;
  /** Called after each batch of games. */
  readonly onProgress?: (progress: Progress) => void;
  /** Told what the command would print between its progress and its result. */
  readonly onNotice?: (message: string) => void;
}

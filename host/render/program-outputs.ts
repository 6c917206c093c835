import { getOrSet } from "../util/once.ts";

/** Holds what programs have printed, so that an edit or a fix renders only what it changes. */
export interface ProgramOutputs {
  /** `state` is all that goes into the run but the disk's files at `paths`. A signal ends a run that is no longer wanted. */
  outputOf<T>(state: string, paths: string[], run: (signal?: AbortSignal) => Promise<T>): Promise<T>;
}

/** A command sees one version of the disk, so it keeps every output until it ends. */
export class OutputsOfRun implements ProgramOutputs {
  readonly #outputs = new Map<string, Promise<unknown>>();

  outputOf<T>(state: string, _paths: string[], run: () => Promise<T>): Promise<T> {
    return getOrSet(this.#outputs, state, run) as Promise<T>;
  }
}

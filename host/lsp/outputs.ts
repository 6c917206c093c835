/** Keeps what programs have printed from one edit to the next, and is where work stops once an edit has overtaken it. */

import { setImmediate as nextTurn } from "node:timers/promises";
import type { ProgramOutputs } from "../render/program-outputs.ts";
import { pathsUpFrom } from "../util/paths.ts";

/** So many outputs are kept beside those that the workspace needed when it was last judged whole. */
const MOST_SPARE = 32;
/** Outputs that are at hand never wait, so work pauses this often to let the editor's messages in. */
const BUSY_MS = 10;

export class Overtaken extends Error {}

interface Output {
  paths: string[];
  value: Promise<unknown>;
}

export class KeptOutputs implements ProgramOutputs {
  /** The one that was used last comes last. */
  readonly #outputs = new Map<string, Output>();
  #needed = new Set<string>();
  /** These have been used since the workspace began to be judged whole. */
  #used: Set<string> | undefined;
  #signal = new AbortController().signal;
  #pausedAt = 0;

  /** `follow` is told what each program reads. */
  constructor(private readonly follow: (paths: string[]) => void) {}

  /** Until the next call, programs end and `Overtaken` is thrown once the signal is given. */
  heed(signal: AbortSignal): void {
    [this.#signal, this.#pausedAt] = [signal, performance.now()];
  }

  /** Keeps all that `work` uses, in place of what the last such work did. */
  async needing<T>(work: () => Promise<T>): Promise<T> {
    const used = new Set<string>();
    this.#used = used;
    try {
      const result = await work();
      this.#needed = used;
      return result;
    } finally {
      // Work that was overtaken will be taken up again.
      for (const state of used) this.#needed.add(state);
      this.#used = undefined;
    }
  }

  async outputOf<T>(state: string, paths: string[], run: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = this.#signal;
    if (performance.now() - this.#pausedAt > BUSY_MS) {
      await nextTurn();
      this.#pausedAt = performance.now();
    }
    if (signal.aborted) throw new Overtaken();
    const output = this.#outputs.get(state) ?? { paths, value: this.#run(state, paths, run, signal) };
    this.#outputs.delete(state);
    this.#outputs.set(state, output);
    this.#used?.add(state);
    return output.value as Promise<T>;
  }

  /** Drops the outputs that these files or folders went into. */
  forget(changed: string[]): void {
    if (changed.length === 0) return;
    const [own, above] = [new Set(changed), new Set(changed.flatMap(pathsUpFrom))];
    const isReached = (path: string): boolean => above.has(path) || pathsUpFrom(path).some((each) => own.has(each));
    for (const [state, { paths }] of this.#outputs) if (paths.some(isReached)) this.#outputs.delete(state);
  }

  /** Drops the oldest of the outputs that only passing texts have needed. */
  trim(): void {
    const spare = [...this.#outputs.keys()].filter((state) => !this.#needed.has(state));
    for (const state of spare.slice(0, -MOST_SPARE)) this.#outputs.delete(state);
  }

  async #run<T>(
    state: string,
    paths: string[],
    run: (signal: AbortSignal) => Promise<T>,
    outer: AbortSignal,
  ): Promise<T> {
    this.follow(paths);
    // Each run gets a signal of its own, so that no listener stays on the outer one.
    const own = new AbortController();
    const stop = (): void => own.abort("a newer edit has overtaken it");
    outer.addEventListener("abort", stop);
    const output = await run(own.signal).finally(() => outer.removeEventListener("abort", stop));
    if (!outer.aborted) return output;
    this.#outputs.delete(state);
    throw new Overtaken();
  }
}

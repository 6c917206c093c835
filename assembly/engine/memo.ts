import { keep } from "../memory/arena";

/** This holds what a rule has worked out from other objects, kept for as long as they are: one run, or one request. */
export class Memo {
  private readonly values: Map<string, usize> = new Map<string, usize>();

  /** Start `key` with the rule's name, and always give it the same `T`. */
  recall<T>(key: string): T | null {
    return this.values.has(key) ? changetype<T>(this.values.get(key)) : null;
  }

  /** `value` must not change afterwards, since only what exists now outlives the batch. */
  remember<T>(key: string, value: T): T {
    this.values.set(key, changetype<usize>(value));
    keep();
    return value;
  }
}

/** Keeps count of the objects on which a module failed, and decides how much more time it gets. */

import type { GuestFinding, ObjectName, Span } from "../model/records.ts";
import { LimitError } from "../runtime/limits.ts";
import { causeOf } from "../util/errors.ts";
import { counted } from "../util/words.ts";

/** The rule of a finding that only carries an error to its place in the sources. No rule can have this name. */
export const NO_VERDICT = "";

/** Of the objects that fail in one way. The rest are counted. */
const MOST_NAMED = 10;
/** How many time limits a module may spend on failing before it is given up. */
const MOST_LIMITS_LOST = 3;
const SHORTEST_SECONDS = 1;
const LONGEST_CAUSE = 300;

/** A copy, since a slice would keep the whole of a huge reply in memory. */
export function shortened(text: string, most: number): string {
  return `${Buffer.from(text.slice(0, most))}${text.length > most ? "…" : ""}`;
}

/** Goes on from "it". */
export function deedOf(error: unknown, redacted = (text: string): string => text): string {
  return error instanceof LimitError ? error.deed : `failed: ${shortened(redacted(causeOf(error)), LONGEST_CAUSE)}`;
}

export class Failures {
  readonly #counts = new Map<string, number>();
  #named = 0;
  #lostSeconds = 0;
  #slowestSeconds = 0;
  #hasRunOutOfTime = false;
  #passedOver = 0;

  /** `subject` is how messages call the module. */
  constructor(
    private readonly subject: string,
    private readonly limitSeconds: number,
  ) {}

  /** Whether the next object is not to be tried. It is then counted. */
  passesOver(): boolean {
    const isSpent = this.#lostSeconds >= MOST_LIMITS_LOST * this.limitSeconds;
    if (isSpent) this.#passedOver++;
    return isSpent;
  }

  /** Once a module is known to loop, `work` gets only many times what its slowest verdict took. */
  attempt<T>(work: (seconds: number) => T): T {
    const brief = Math.min(this.limitSeconds, Math.max(SHORTEST_SECONDS, 20 * this.#slowestSeconds));
    const start = performance.now();
    const elapsed = (): number => (performance.now() - start) / 1000;
    try {
      const result = work(this.#hasRunOutOfTime ? brief : this.limitSeconds);
      this.#slowestSeconds = Math.max(this.#slowestSeconds, elapsed());
      return result;
    } catch (error) {
      this.#lostSeconds += elapsed();
      this.#hasRunOutOfTime ||= error instanceof LimitError && error.limit === "time";
      throw error;
    }
  }

  /** Empty once enough objects have been named. */
  record(object: ObjectName, span: Span, deed: string): GuestFinding[] {
    const way = deed.replace(/[\d.]+/g, "");
    const count = (this.#counts.get(way) ?? 0) + 1;
    this.#counts.set(way, count);
    if (count > MOST_NAMED || this.#named === 10 * MOST_NAMED) return [];
    this.#named++;
    const name = [object.namespace, object.name].filter(Boolean).join("/");
    const message = `${this.subject} gave no verdict on ${`${object.kind} ${name}`.trimEnd()}: it ${deed}`;
    return [{ rule: NO_VERDICT, severity: "error", message, help: "", path: "", span, fix: undefined }];
  }

  /** About the objects that were not named. */
  rest(): string[] {
    const unnamed = [...this.#counts.values()].reduce((sum, count) => sum + count, 0) - this.#named;
    const passedOver = `was given up, having spent too long on failing: it did not see ${counted(this.#passedOver, "object")}`;
    return [
      ...(unnamed > 0 ? [`${this.subject} gave no verdict on ${counted(unnamed, "more object")} either`] : []),
      ...(this.#passedOver > 0 ? [`${this.subject} ${passedOver}`] : []),
    ];
  }
}

/** Keeps count of the objects on which a module failed, and decides how much more time it gets. */

import type { GuestFinding, ObjectName, Span } from "../model/records.ts";
import { LimitError } from "../runtime/limits.ts";
import { StartError } from "../runtime/wapc.ts";
import { causeOf } from "../util/errors.ts";
import { counted } from "../util/words.ts";

/** A finding with this rule only carries an error to its place in the sources. No real rule can have this name. */
export const NO_VERDICT = "";

/** So many of the objects that fail in one way are named, and the rest are counted. */
const MOST_NAMED = 10;
/** A module is given up once it has spent so many time limits on failing. */
const MOST_LIMITS_LOST = 3;
const SHORTEST_SECONDS = 1;
const LONGEST_CAUSE = 300;

/** Gives a copy, since a slice would keep the whole of a huge reply in memory. */
export function shortened(text: string, most: number): string {
  return `${Buffer.from(text.slice(0, most))}${text.length > most ? "…" : ""}`;
}

/** Says what the module did, as the end of a sentence that starts with "it". */
export function reasonOf(error: unknown, redacted = (text: string): string => text): string {
  if (error instanceof LimitError || error instanceof StartError) return error.reason;
  return `failed: ${shortened(redacted(causeOf(error)), LONGEST_CAUSE)}`;
}

export class Failures {
  readonly #counts = new Map<string, number>();
  #named = 0;
  #lostSeconds = 0;
  #slowestSeconds = 0;
  #hasRunOutOfTime = false;
  #skipped = 0;

  /** `subject` is how messages call the module. */
  constructor(
    private readonly subject: string,
    private readonly limitSeconds: number,
  ) {}

  /** Says whether the module has been given up. If so, the next object is counted as unseen. */
  skipsNext(): boolean {
    const isSpent = this.#lostSeconds >= MOST_LIMITS_LOST * this.limitSeconds;
    if (isSpent) this.#skipped++;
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

  /** Gives no finding once enough objects have been named. */
  record(object: ObjectName, span: Span, reason: string): GuestFinding[] {
    const way = reason.replace(/[\d.]+/g, "");
    const count = (this.#counts.get(way) ?? 0) + 1;
    this.#counts.set(way, count);
    if (count > MOST_NAMED || this.#named === 10 * MOST_NAMED) return [];
    this.#named++;
    const name = [object.namespace, object.name].filter(Boolean).join("/");
    const message = `${this.subject} gave no verdict on ${`${object.kind} ${name}`.trimEnd()}: it ${reason}`;
    return [{ rule: NO_VERDICT, severity: "error", message, help: "", path: "", span, fix: undefined }];
  }

  /** Gives the errors that count the objects which were not named. */
  summary(): string[] {
    const unnamed = [...this.#counts.values()].reduce((sum, count) => sum + count, 0) - this.#named;
    const skipped = `was given up, having spent too long on failing: it did not see ${counted(this.#skipped, "object")}`;
    return [
      ...(unnamed > 0 ? [`${this.subject} gave no verdict on ${counted(unnamed, "more object")} either`] : []),
      ...(this.#skipped > 0 ? [`${this.subject} ${skipped}`] : []),
    ];
  }
}

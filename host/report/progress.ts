import type { ProgressSink } from "../model/progress.ts";
import { printable } from "../util/printable.ts";
import type { StandardStream } from "./streams.ts";

const QUIET_MS = 1000;
const INTERVAL_MS = 100;
const WAIT_MS = 500;
const CLEAR_LINE = "\r\x1b[K";

/** Rewrites one line in place, once a run has taken a second. It is silent off a terminal. */
export class Progress implements ProgressSink {
  #due: number;
  #waitsUntil = 0;
  #isShown = false;

  constructor(
    private readonly stream: Pick<StandardStream, "isTTY" | "columns" | "write">,
    private readonly now: () => number = Date.now,
  ) {
    this.#due = now() + QUIET_MS;
  }

  show(describe: () => string, isWait = false): void {
    if (isWait) this.#waitsUntil = this.now() + WAIT_MS;
    else if (this.now() < this.#waitsUntil) return;
    // The time is asked first, since asking about the terminal loads Node's streams.
    if (this.now() < this.#due || !this.stream.isTTY) return;
    this.stream.write(CLEAR_LINE + printable(describe()).slice(0, (this.stream.columns || 80) - 1));
    this.#due = this.now() + INTERVAL_MS;
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) this.stream.write(CLEAR_LINE);
    this.#isShown = false;
  }
}

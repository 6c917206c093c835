/** Runs the worker, and gives the page only the answer to its latest question. */
import type { Outcome, Question } from "./outcome.ts";

const TYPING_PAUSE_MS = 150;
/** How long a question waits for an outdated check, before that one's worker is replaced. */
const PATIENCE_MS = 2000;

/** A worker from a blob is bound by the page's Content-Security-Policy. One from a URL would need a header for that. */
const STARTER = URL.createObjectURL(
  new Blob([`importScripts(${JSON.stringify(new URL("worker.js", location.href))});`], { type: "text/javascript" }),
);

export class Checking {
  #worker: Worker | undefined;
  #isBusy = false;
  #isOutdated = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly question: () => Question,
    private readonly show: (outcome: Outcome) => void,
  ) {}

  request(): void {
    this.#isOutdated = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), this.#isBusy ? PATIENCE_MS : TYPING_PAUSE_MS);
  }

  #ask(): void {
    if (this.#isBusy) this.#stop();
    this.#worker ??= this.#start();
    this.#isBusy = true;
    this.#isOutdated = false;
    this.#worker.postMessage(this.question());
  }

  #start(): Worker {
    const worker = new Worker(STARTER);
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.#finish(data);
    worker.onerror = ({ message }) => {
      this.#stop();
      this.#finish({ passed: false, verdict: `Not checked: ${message ?? "the rules did not load"}`, entries: [] });
    };
    return worker;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #finish(outcome: Outcome): void {
    this.#isBusy = false;
    if (this.#isOutdated) this.request();
    else this.show(outcome);
  }
}

import type { Connection, WorkDoneProgressServerReporter } from "vscode-languageserver";
import type { ProgressSink } from "../model/progress.ts";

const QUIET_MS = 1000;
const INTERVAL_MS = 200;

/** Shows in the editor what a judgement is doing, once it has taken a second. */
export class EditorProgress implements ProgressSink {
  #due: number | undefined;
  #reporter: Promise<WorkDoneProgressServerReporter | undefined> | undefined;

  constructor(private readonly window: Connection["window"]) {}

  show(describe: () => string): void {
    this.#due ??= Date.now() + QUIET_MS;
    if (Date.now() < this.#due) return;
    this.#due = Date.now() + INTERVAL_MS;
    const message = describe();
    this.#reporter ??= this.window.createWorkDoneProgress().then(
      (reporter) => {
        reporter.begin("wardpack");
        return reporter;
      },
      () => undefined,
    );
    void this.#reporter.then((reporter) => reporter?.report(message));
  }

  clear(): void {
    void this.#reporter?.then((reporter) => reporter?.done());
    [this.#due, this.#reporter] = [undefined, undefined];
  }
}

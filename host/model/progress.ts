/** Takes word of how far a run has come. `describe` is called only if the word is shown. */
export interface ProgressSink {
  show(describe: () => string): void;
  clear(): void;
}

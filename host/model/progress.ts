/** Takes word of how far a run has come. `describe` is called only if the word is shown. */
export interface ProgressSink {
  /** While word of a wait keeps coming, it is shown in place of any other. */
  show(describe: () => string, isWait?: boolean): void;
  clear(): void;
}

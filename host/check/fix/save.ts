/** Writes the drafts to their files. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { UNWRITTEN_FIXES } from "../../report/wording.ts";
import { causeOfWriting } from "../../write-whole.ts";
import type { InputError } from "../results.ts";
import type { Draft } from "./draft.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** One that cannot be written is reverted, and gives an error. */
export async function saveAll(drafts: Draft[]): Promise<InputError[]> {
  const errors: InputError[] = [];
  // With a listener, a signal takes effect between two files, and so leaves no temporary one.
  const stop = (signal: NodeJS.Signals): boolean => process.kill(process.pid, signal);
  for (const signal of SIGNALS) process.once(signal, stop);
  for (const draft of drafts) {
    try {
      draft.save();
    } catch (error) {
      errors.push({ file: draft.file, message: `${UNWRITTEN_FIXES}: ${causeOfWriting(error)}` });
      draft.revert();
    }
    await nextTurn();
  }
  for (const signal of SIGNALS) process.off(signal, stop);
  return errors;
}

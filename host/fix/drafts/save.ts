import { setImmediate as nextTurn } from "node:timers/promises";
import type { InputError } from "../../model/results.ts";
import { UNWRITTEN_FIXES } from "../../report/wording.ts";
import { causeOfWriting } from "../../system/atomic-write.ts";
import { stageAll } from "../../system/staged-writes.ts";
import type { Draft } from "./draft.ts";
import { sweepAround } from "./replace-file.ts";

/** A draft that cannot be written is reverted, and gives an error. */
export async function saveAll(drafts: Draft[]): Promise<InputError[]> {
  const errors: InputError[] = [];
  for (const { file } of drafts) sweepAround(file);
  const { files, remove } = await stageAll(drafts.map(({ file, encoded }) => ({ path: file, bytes: encoded })));
  for (const [index, draft] of drafts.entries()) {
    try {
      draft.save(files[index]);
    } catch (error) {
      errors.push({ file: draft.file, message: `${UNWRITTEN_FIXES}: ${causeOfWriting(error)}` });
      draft.revert();
    }
    // A signal takes effect here, between two files.
    await nextTurn();
  }
  await remove();
  return errors;
}

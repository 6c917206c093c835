import type { InputError } from "../../model/results.ts";
import { UNWRITTEN_FIXES } from "../../report/wording.ts";
import { causeOfWriting } from "../../system/atomic-write.ts";
import { replaceAll } from "../../system/staged-writes.ts";
import type { Draft } from "./draft.ts";
import { requireUnchanged, sweepAround } from "./replace-file.ts";

/** A draft that cannot be written is reverted, and gives an error. */
export async function saveAll(drafts: Draft[]): Promise<InputError[]> {
  for (const { file } of drafts) sweepAround(file);
  const outcomes = await replaceAll(
    drafts.map(({ file, stored, encoded }) => ({
      path: file,
      bytes: encoded,
      confirm: () => requireUnchanged(file, stored),
    })),
  );
  return drafts.flatMap((draft, index) => {
    const outcome = outcomes[index];
    if (outcome?.status !== "rejected") return [];
    draft.revert();
    return { file: draft.file, message: `${UNWRITTEN_FIXES}: ${causeOfWriting(outcome.reason)}` };
  });
}

/** Gives a module the CRDs that are not part of the input. They are neither checked nor counted. */

import { causeOf } from "../../errors.ts";
import type { Input } from "../../input/inputs.ts";
import { SourceText } from "../../input/source-text.ts";
import type { RunnableChecker } from "../check-set.ts";
import { addDocuments } from "../documents.ts";
import { type InputError, Results } from "../results.ts";
import { recordTroubles } from "../troubles.ts";
import type { DefinitionSource } from "./sources.ts";

/** Gives the number of CRDs. */
async function defineInput(checker: RunnableChecker, input: Input, results: Results): Promise<number> {
  let text: SourceText;
  try {
    text = new SourceText(input.file, input.read());
  } catch (error) {
    results.errors.push({ file: input.file, message: `cannot read it: ${causeOf(error)}` });
    return 0;
  }
  const added = await addDocuments({ add: (_source, bytes) => checker.define(bytes) }, text.bytes, 0);
  recordTroubles(results, text, added, input);
  return added.objects;
}

/** Gives what could not be loaded. */
export async function defineAll(checker: RunnableChecker, sources: DefinitionSource[]): Promise<InputError[]> {
  if (!checker.takesDefinitions) return sources.flatMap(({ errors }) => errors);
  const errors: InputError[][] = [];
  for (const source of sources) {
    const results = new Results();
    results.errors = [...source.errors];
    let count = 0;
    for (const input of source.inputs) count += await defineInput(checker, input, results);
    if (count === 0 && results.errors.length === 0)
      results.errors.push({ file: source.label, message: "found no CustomResourceDefinition in it" });
    errors.push(results.errors);
  }
  return errors.flat();
}

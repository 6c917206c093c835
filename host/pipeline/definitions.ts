/** Gives a module the CRDs that are not part of the input. They are neither checked nor counted. */

import { addDocuments } from "../document/parse.ts";
import { recordParseProblems, textOf } from "../document/parse-problems.ts";
import type { CheckerApi } from "../model/checker.ts";
import type { Input } from "../model/input.ts";
import { type InputError, Results } from "../model/results.ts";
import { fileInput, findFiles } from "../workspace/find.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME, type Workspace } from "../workspace/workspace.ts";

/** This holds the CRDs of one path, URL or text. */
export interface DefinitionSource {
  label: string;
  inputs: Input[];
  errors: InputError[];
}

/** Supplies CRDs beyond those of the input and the settings. */
export interface SchemaSource {
  load(workspace: Workspace): Promise<DefinitionSource>;
}

/** Reads a file, a folder, a glob or standard input. */
export function schemasAt(path: string): SchemaSource {
  return {
    async load(workspace) {
      const { files, errors } = await findFiles(workspace, [path]);
      const inputs = files.map((file) => fileInput(workspace, file));
      return { label: path === STANDARD_INPUT ? STANDARD_INPUT_NAME : path, inputs, errors };
    },
  };
}

/** Gives the number of CRDs. */
async function defineInput(checker: Pick<CheckerApi, "define">, input: Input, results: Results): Promise<number> {
  const text = textOf(input, results);
  if (!text) return 0;
  const added = await addDocuments({ add: (_source, bytes) => checker.define(bytes) }, text.bytes, 0);
  recordParseProblems(results, text, added, input);
  return added.objects;
}

/** Gives what could not be loaded. */
export async function defineAll(
  checker: Pick<CheckerApi, "define">,
  sources: DefinitionSource[],
): Promise<InputError[]> {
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

/** From `--crd` and the setting `crds` to the texts that hold the definitions. */

import { UserError } from "../../errors.ts";
import { fileInput } from "../../input/file-input.ts";
import { findFiles } from "../../input/find.ts";
import type { Input } from "../../input/inputs.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME } from "../../input/read.ts";
import type { InputError } from "../results.ts";

/** One path or URL, and its files. */
export interface DefinitionSource {
  label: string;
  inputs: Input[];
  errors: InputError[];
}

export function isUrl(place: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(place);
}

async function sourceAt(place: string): Promise<DefinitionSource> {
  if (isUrl(place)) return (await import("./download.ts")).download(place);
  const { files, errors } = findFiles([place], []);
  return { label: place === STANDARD_INPUT ? STANDARD_INPUT_NAME : place, inputs: files.map(fileInput), errors };
}

/** `paths` are those to check. */
export function definitionSources(places: string[], paths: string[]): Promise<DefinitionSource[]> {
  if (places.includes("")) throw new UserError("--crd takes a file, a folder or a URL, and was given nothing");
  if (places.includes(STANDARD_INPUT) && paths.includes(STANDARD_INPUT))
    throw new UserError("standard input cannot hold both the CRDs and the objects to check");
  return Promise.all([...new Set(places)].map(sourceAt));
}

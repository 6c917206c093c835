/** Finds the files that fail a run although they are no input at all. */

import { UNRENDERED_TEMPLATE } from "../../document/non-manifests.ts";
import type { Reader } from "../../model/checker.ts";
import type { Input } from "../../model/input.ts";
import { Results } from "../../model/results.ts";
import { objectsIn } from "../../pipeline/objects.ts";
import { pathFrom } from "./paths.ts";

const FIXTURE_FOLDER = /(?:^|\/)(?:test[-_]?data|(?:test[-_]?)?fixtures?|__(?:fixtures|tests|snapshots)__|tests)\//i;
/** A folder named test is as often an environment, so there the file has to say that it is meant to be broken. */
const BROKEN_ON_PURPOSE = /(?:^|\/)(?:test|e2e)\/(?:.*[-_./])?(?:invalid|malformed|broken|bad)[-_./]/i;

/** A file that holds any object is input, since leaving it out would leave that object unchecked. */
export async function whyNoInput(input: Input, folder: string, reader: Reader): Promise<string | undefined> {
  const results = new Results();
  if ((await objectsIn(reader, input, results)).length > 0) return undefined;
  if (results.errors.some(({ message }) => message === UNRENDERED_TEMPLATE)) return "another tool's template";
  const path = pathFrom(folder, input.file);
  return FIXTURE_FOLDER.test(path) || BROKEN_ON_PURPOSE.test(path) ? "a test fixture that does not parse" : undefined;
}

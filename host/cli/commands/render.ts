import { asList, asYaml, type ListedObject, listObjects } from "../../deploy/render/listing.ts";
import { masked } from "../../deploy/render/masking.ts";
import { NO_OBJECT_FOUND } from "../../document/parse-problems.ts";
import { isAccepted } from "../../model/unrendered.ts";
import { collectInputs } from "../../pipeline/objects.ts";
import { nameOfTarget } from "../../pipeline/options.ts";
import type { ModuleLoader } from "../../pipeline/policies.ts";
import { countByKind, describeAccepted } from "../../report/errors.ts";
import { printNote, writeAll } from "../../report/output.ts";
import { writeErrors } from "../../report/reports.ts";
import { standardOutput } from "../../report/streams.ts";
import { counted, formatLocation } from "../../util/words.ts";
import { type Arguments, type Command, Exit, type Flag } from "../flags/command.ts";
import { INPUT_FLAGS, targetIn } from "../flags/input.ts";
import { RULE_FLAGS } from "../flags/rules.ts";
import { pipelineFor } from "../run/pipeline.ts";

async function withoutSecrets(objects: ListedObject[], modules: ModuleLoader): Promise<ListedObject[]> {
  const { jsons, count } = await masked(objects, modules);
  if (count > 0) printNote(`masked ${counted(count, "secret value")}, so do not apply this; --show-secrets prints all`);
  return objects.map((object, index) => ({ ...object, json: jsons[index] as string }));
}

async function run(given: Arguments): Promise<number> {
  const target = targetIn(given);
  const pipeline = pipelineFor(given, { options: { baseline: { action: "none" } } });
  const { modules } = pipeline.services;
  await pipeline.prepare(target.within ?? (target.paths[0] as string));
  const { collected, results } = await collectInputs(pipeline, target);
  const objects = await listObjects(collected.sets, modules.newReader(), results);
  if (objects.length + results.errors.length + results.unrendered.length === 0 && !collected.mayBeEmpty)
    results.errors.push({ file: nameOfTarget(target), message: NO_OBJECT_FOUND });
  results.sort();

  const shown = given.has("show-secrets") ? objects : await withoutSecrets(objects, modules);
  writeAll(standardOutput, (given.get("format") === "json" ? asList : asYaml)(shown));
  const accepted = results.unrendered.filter((each) => isAccepted(each) && !each.isTurnedOff);
  if (given.has("verbose"))
    for (const each of accepted) printNote(`${formatLocation(each)}: ${describeAccepted(each)}`);
  else if (accepted.length > 0) printNote(`left ${countByKind(accepted)} unrendered, which the settings accept`);
  writeErrors(results, given.has("verbose"));
  return results.errors.length > 0 ? Exit.error : Exit.passed;
}

export const render: Command = {
  operands: "[PATH…]",
  summary: "Print the objects that the input deploys",
  flags: {
    format: { choices: ["yaml", "json"], description: "YAML documents (default), or a List in JSON" },
    "show-secrets": { description: "Print the data of Secrets, and other credentials, instead of masking them" },
    "kubernetes-version": RULE_FLAGS["kubernetes-version"] as Flag,
    ...INPUT_FLAGS,
    verbose: { short: "v", description: "Name everything that was not rendered" },
  },
  run,
};

import { planAsJson, yamlStream } from "../../deploy/order/output.ts";
import { WaveFolder } from "../../deploy/order/wave-files.ts";
import { planCreation, planDestruction } from "../../deploy/order/waves.ts";
import { NO_OBJECT_FOUND } from "../../document/parse-problems.ts";
import { distinctObjects } from "../../pipeline/distinct.ts";
import { collectObjects } from "../../pipeline/objects.ts";
import { nameOfTarget } from "../../pipeline/options.ts";
import { printNote, writeAll } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { printable } from "../../util/printable.ts";
import { counted } from "../../util/words.ts";
import { type Arguments, type Command, Exit } from "../flags/command.ts";
import { INPUT_FLAGS, targetIn } from "../flags/input.ts";
import { pipelineFor } from "../run/pipeline.ts";

async function run(given: Arguments): Promise<number> {
  given.requireWith(["include-crds"], "destroy", "; the order to create always has them");
  const target = targetIn(given);
  const folderName = given.get("waves");
  const folder = folderName === undefined ? undefined : new WaveFolder(folderName);
  const isJson = given.get("format") === "json";

  // Earlier waves are no input, or an object that was since removed would come back.
  const found = await collectObjects(pipelineFor(given, { ignoresDeployers: true }), target, folder?.stale);
  if (found.length === 0) throw new UserError(`${nameOfTarget(target)}: ${NO_OBJECT_FOUND}`);
  const objects = distinctObjects(found);
  const plan = given.has("destroy")
    ? planDestruction(objects, given.has("include-crds"))
    : planCreation(objects, !folder && !isJson);

  const files = folder?.replace(plan.waves);
  for (const note of plan.notes) printNote(note);
  const listing = files?.map(
    (file, index) => `${printable(file)}  ${counted(plan.waves[index]?.length ?? 0, "object")}\n`,
  );
  writeAll(standardOutput, isJson ? [planAsJson(plan, files)] : (listing ?? yamlStream(plan.waves.flat())));
  return Exit.passed;
}

export const order: Command = {
  operands: "[PATH…]",
  summary: "Print the objects in a safe order to create, or to delete",
  flags: {
    destroy: { description: "The order to delete in, without CRDs" },
    "include-crds": { description: "With --destroy: the CRDs too, which takes every object of their kinds" },
    waves: { value: "FOLDER", description: "Write a file for each wave, so that kubectl can wait between them" },
    format: { choices: ["text", "json"], description: "The objects as YAML (default), or their names by wave" },
    ...INPUT_FLAGS,
  },
  run,
};

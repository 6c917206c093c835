import { DEFAULT_POLICY } from "../../config/policies.ts";
import { planAsJson, yamlStream } from "../../deploy/order/output.ts";
import { WaveFolder } from "../../deploy/order/wave-files.ts";
import { planCreation, planDestruction } from "../../deploy/order/waves.ts";
import { UserError } from "../../errors.ts";
import { distinctObjects } from "../../input/distinct.ts";
import { loadObjects } from "../../input/load.ts";
import { STANDARD_INPUT_NAME } from "../../input/read.ts";
import { standardOutput } from "../../report/channel.ts";
import { printNote, writeAll } from "../../report/output.ts";
import { counted, printable } from "../../report/terminal.ts";
import { Checker } from "../../runtime/checker.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { type Arguments, type Command, Exit } from "../command.ts";
import { INPUT_FLAGS } from "../input-flags.ts";

async function run(given: Arguments): Promise<number> {
  if (given.has("include-crds") && !given.has("destroy"))
    throw new UserError("--include-crds has no use without --destroy; the order to create always has them");
  const paths = given.positionals.length > 0 ? given.positionals : ["."];
  const folderName = given.get("waves");
  const folder = folderName === undefined ? undefined : new WaveFolder(folderName);
  const isJson = given.get("format") === "json";

  // Earlier waves are no input, or an object that was since removed would come back.
  const found = await loadObjects(paths, given, new Checker(PolicyModule.load(DEFAULT_POLICY)), folder?.stale);
  if (found.length === 0)
    throw new UserError(`${paths.join(" ").replace(/^-$/, STANDARD_INPUT_NAME)}: found no Kubernetes object`);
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
  name: "order",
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

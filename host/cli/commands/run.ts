import { readDocument, readSourceText, readWithUniqueKeys } from "../../config/config.ts";
import { CATALOGUE_SECTION, DEFAULT_POLICY } from "../../model/catalogue.ts";
import { distinctObjects } from "../../pipeline/distinct.ts";
import { collectObjects } from "../../pipeline/objects.ts";
import { jsonText } from "../../report/json-text.ts";
import { printNote } from "../../report/output.ts";
import { standardError, standardOutput } from "../../report/streams.ts";
import { type AdmissionRequest, admit, settingsComplaint } from "../../runtime/admission.ts";
import { Checker } from "../../runtime/checker.ts";
import { hostCallOver, isOfKind } from "../../runtime/context.ts";
import { declaredKinds } from "../../runtime/metadata.ts";
import { PolicyModule } from "../../runtime/module.ts";
import { type HostCall, WapcGuest } from "../../runtime/wapc.ts";
import { Disk } from "../../system/disk.ts";
import { UserError } from "../../util/errors.ts";
import { printableLines } from "../../util/printable.ts";
import { isMap } from "../../util/values.ts";
import { STANDARD_INPUT } from "../../workspace/workspace.ts";
import { type Arguments, type Command, Exit } from "../flags/command.ts";
import { INPUT_FLAGS, targetIn } from "../flags/input.ts";
import { pipelineFor } from "../run/pipeline.ts";

function requestIn(file: string, value: unknown): AdmissionRequest {
  const request = isMap(value) && "request" in value ? value.request : value;
  if (isMap(request) && typeof request.operation === "string") return request;
  const hint = isMap(request) && "apiVersion" in request ? '; "wardpack check" takes manifests' : "";
  throw new UserError(`${file}: expected an AdmissionReview or its request, with an "operation"${hint}`);
}

async function contextFor(module: PolicyModule, given: Arguments): Promise<HostCall> {
  const granted = declaredKinds(module);
  const objects = await collectObjects(pipelineFor(given, { ignoresDeployers: true }), {
    ...targetIn(given, given.all("context")),
    mayBeEmpty: true,
  });
  if (granted.length === 0)
    printNote(`${module.label} declares no contextAwareResources, so it cannot read the context`);
  const readable = distinctObjects(objects.filter((object) => granted.some((kind) => isOfKind(object, kind))));
  const stored = readable.map(({ json }) => JSON.parse(json));
  return hostCallOver(stored, granted);
}

/** Our modules make no host call unless their settings say so. */
function withContextOn(module: PolicyModule, settings: unknown): unknown {
  return module.section(CATALOGUE_SECTION) && isMap(settings) ? { contextAware: true, ...settings } : settings;
}

function checkUsage(given: Arguments): void {
  const files = [given.get("request"), given.get("settings"), ...new Set(given.all("context"))];
  if (files.filter((file) => file === STANDARD_INPUT).length > 1)
    throw new UserError("only one of --request, --settings and --context can read standard input");
  given.requireWith(Object.keys(INPUT_FLAGS), "context");
}

export const run: Command = {
  operands: "MODULE --request FILE",
  summary: "Put an admission request to any waPC policy, and print the response",
  flags: {
    request: { short: "r", value: "FILE", description: "An AdmissionReview or its bare request; - for standard input" },
    settings: { short: "s", value: "FILE", description: "The policy's settings, in YAML or JSON" },
    context: {
      value: "PATH",
      repeatable: true,
      description: "Manifests that stand in for the cluster's objects, found as by check",
    },
    ...INPUT_FLAGS,
    config: { value: "FILE", description: "The wardpack.yaml by which --context is read (default: the nearest)" },
  },
  async run(given) {
    const [name, extra] = given.positionals;
    const [requestFile, settingsFile] = [given.get("request"), given.get("settings")];
    if (!name || extra || !requestFile)
      throw new UserError('name one module and a request, as in "wardpack run kuberay --request review.json"');
    checkUsage(given);
    const module = PolicyModule.load(name);
    const reader = new Checker(PolicyModule.load(DEFAULT_POLICY));
    const disk = new Disk();
    const request = requestIn(requestFile, (await readDocument(readSourceText(disk, requestFile), reader)).value);
    const written = settingsFile ? (await readWithUniqueKeys(readSourceText(disk, settingsFile), reader)).value : {};
    const settings = given.has("context") ? withContextOn(module, written) : written;
    const context = given.has("context") ? await contextFor(module, given) : undefined;
    // The policy's log goes to standard error, since standard output is for the response.
    const guest = new WapcGuest(module, context, (text) => standardError.write(printableLines(text)));
    const complaint = settingsComplaint(guest, settings);
    if (complaint) throw new UserError(`${settingsFile ?? name}: the settings are invalid: ${complaint}`);

    const response = await admit(guest, request, settings);
    standardOutput.write(`${jsonText(response)}\n`);
    return response.allowed ? Exit.passed : Exit.failed;
  },
};

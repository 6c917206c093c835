import { type Command, Exit } from "../cli/command.ts";
import { readDocument } from "../config/config.ts";
import { DEFAULT_POLICY } from "../config/policies.ts";
import { isMap } from "../config/settings.ts";
import { UserError } from "../errors.ts";
import { type AdmissionRequest, admit, settingsComplaint } from "../runtime/admission.ts";
import { Checker } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";
import { WapcGuest } from "../runtime/wapc.ts";

function requestIn(file: string, value: unknown): AdmissionRequest {
  const request = isMap(value) && "request" in value ? value.request : value;
  if (isMap(request) && typeof request.operation === "string") return request;
  const hint = isMap(request) && "apiVersion" in request ? '; "wardpack check" takes manifests' : "";
  throw new UserError(`${file}: expected an AdmissionReview or its request, with an "operation"${hint}`);
}

export const run: Command = {
  name: "run",
  operands: "MODULE --request FILE",
  summary: "Put an admission request to any waPC policy, and print the response",
  flags: {
    request: { short: "r", value: "FILE", description: "An AdmissionReview or its bare request; - for standard input" },
    settings: { short: "s", value: "FILE", description: "The policy's settings, in YAML or JSON" },
  },
  async run(given) {
    const [name, extra] = given.positionals;
    const [requestFile, settingsFile] = [given.get("request"), given.get("settings")];
    if (!name || extra || !requestFile)
      throw new UserError('name one module and a request, as in "wardpack run kuberay --request review.json"');
    const guest = new WapcGuest(PolicyModule.load(name));
    const reader = new Checker(PolicyModule.load(DEFAULT_POLICY));
    const request = requestIn(requestFile, (await readDocument(requestFile, reader)).value);
    const settings = (settingsFile ? (await readDocument(settingsFile, reader)).value : undefined) ?? {};
    const complaint = settingsComplaint(guest, settings);
    if (complaint) throw new UserError(`${settingsFile ?? name}: the settings are invalid: ${complaint}`);

    const response = await admit(guest, request, settings);
    process.stdout.write(`${JSON.stringify(response)}\n`);
    return response.allowed ? Exit.passed : Exit.failed;
  },
};

/** The release modules, as tests use them. */

import { checkedObjects } from "../../host/model/checker.ts";
import { validatePayload } from "../../host/pack/tester/admission.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";

export const allModule = PolicyModule.load("all");

/** The reply of waPC `validate` to the creation of an object, on a new instance. */
export function validate(object: object, settings: object = {}, module = allModule) {
  return JSON.parse(new WapcGuest(module).call("validate", validatePayload({ ...object }, { ...settings })));
}

export function validateSettings(settings: unknown, module = allModule) {
  return JSON.parse(new WapcGuest(module).call("validate_settings", JSON.stringify(settings)));
}

/** The findings on objects that are checked as one set of files. */
export function checkObjects(objects: object[], settings: object = {}, options: object = {}, module = allModule) {
  const checker = new Checker(module);
  const [problem] = checker.begin(JSON.stringify(settings), JSON.stringify(options)).problems;
  if (problem) throw new Error(problem.message);
  for (const [index, object] of objects.entries()) checker.add(index, Buffer.from(JSON.stringify(object)));
  return [...checkedObjects(checker)].flatMap(({ object, findings }) =>
    findings.flatMap((finding) => (finding.ignoredBy === undefined ? { ...finding, object } : [])),
  );
}

/** The least that lets each of these rules find something. */
const NEEDED: Record<string, object> = {
  "annotation-missing": { values: { contact: ["*@*"] } },
  "label-missing": { values: { owner: ["team-*"] } },
  "env-not-allowed": { deny: ["DENIED"] },
  "class-not-allowed": { runtimeClasses: ["gvisor"] },
  "image-not-allowed": { deny: ["denied.example/*"] },
  "resource-out-of-range": { max: { cpu: 1000 } },
  "psa-label-missing": { level: "baseline" },
  "id-out-of-range": { fsGroup: [{ min: 1 }] },
};

/** Settings that turn every rule of a module on. */
export function everyRuleAs(severity: string, module = allModule) {
  return { rules: Object.fromEntries(module.catalogue.rules.map(({ name }) => [name, { severity, ...NEEDED[name] }])) };
}

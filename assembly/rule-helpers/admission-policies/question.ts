/** This file asks the host for the results of the policies' expressions. host/cel/policies.ts describes the answers. */
import { JsonWriter } from "../../document/json-writer";
import { BoundPolicy } from "../../kubernetes/admission-policies";
import { Node } from "../../sdk";
import { callHost } from "../../wapc/host-call";
import { AdmittedObject } from "./admitted";
import { Match } from "./matching";
import { ObjectWriter } from "./object-json";
import { Request, Scope } from "./request";
import { NAMESPACE_UNKNOWN } from "./unknowns";

/** This is one run of a policy: under one binding, and with one object of parameters. */
export class Evaluation {
  constructor(
    readonly bound: BoundPolicy,
    readonly match: Match,
    readonly parameters: AdmittedObject | null,
  ) {}
}

/** One question serves all the policies, so that the object is written and read once. `expressions` is their text. */
export function askAboutPolicies(request: Request, evaluations: Evaluation[], expressions: string): Node {
  const json = new JsonWriter(4096).open("{");
  const writer = new ObjectWriter(json, expressions.includes("openAPIV3Schema"));
  request.writeTo(json, writer);
  const namespace = expressions.includes("namespaceObject") ? request.namespaceObject() : null;
  json.key("namespaceObject");
  if (namespace !== null) writer.write(namespace);
  else if (request.scope == Scope.Cluster) json.raw("null");
  else if (request.namespace == "") json.strings(["unknown", NAMESPACE_UNKNOWN]);
  else writeAbsentNamespace(json, request.namespace);
  json.key("evaluations").open("[");
  for (let i = 0; i < evaluations.length; i++) {
    const parameters = evaluations[i].parameters;
    json.open("{").key("spec").node(evaluations[i].bound.policy.spec).key("params");
    if (parameters !== null) writer.write(parameters, false);
    else json.raw("null");
    json.close("}");
  }
  return callHost("wardpack", "policy", "evaluate", json.close("]").close("}")).value;
}

/** Only its name is known. */
function writeAbsentNamespace(json: JsonWriter, name: string): void {
  const reason = "a Namespace that is not in the input";
  json
    .open("[")
    .string("map")
    .open("{")
    .key("spec")
    .strings(["unknown", reason])
    .key("status")
    .strings(["unknown", reason]);
  json.key("metadata").open("[").string("map").open("{").key("name").string(name);
  const keys = "labels uid resourceVersion creationTimestamp".split(" ");
  for (let i = 0; i < keys.length; i++) json.key(keys[i]).strings(["unknown", reason]);
  json.key("annotations").strings(["maybe", reason]).close("}").close("]").close("}").close("]");
}

/** This file checks the form of an admission request, and answers it. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Policy, ScalePolicy } from "../engine/policy";
import { Resource } from "../kubernetes/resource";
import { Settings } from "../settings/settings";
import { Judge } from "./judge";
import { refusal, replyTo } from "./reply";
import { verdictOnScale } from "./scale";
import { Verdict } from "./verdict";

export function admit(policy: Policy, payload: Node): JsonWriter {
  const request = payload.get("request");
  if (!request.isMap()) return refusal(mistyped("request", request, "an object"));
  const settings = new Settings(policy, payload.get("settings").asRoot());
  if (settings.problems.found.length > 0) return refusal(`the settings are invalid: ${settings.problems.summary}`);

  const operation = request.get("operation");
  if (operation.is("DELETE") || operation.is("CONNECT")) return replyTo(new Verdict([], settings.failOn));
  if (!operation.is("CREATE") && !operation.is("UPDATE")) {
    return refusal(mistyped("request.operation", operation, "CREATE, UPDATE, DELETE or CONNECT"));
  }
  const object = request.get("object");
  if (!object.isMap()) return refusal(mistyped("request.object", object, "an object"));
  // The audit scanner puts the kind in `request.resource`, so only `request.kind` can be relied on.
  const kind = request.get("kind", "kind");
  if (kind.text == "") return refusal(mistyped("request.kind.kind", kind, "the name of a kind"));
  const group = request.get("kind", "group");
  if (group.exists() && !group.isString()) return refusal(mistyped("request.kind.group", group, "a string"));

  if (JUDGES_SCALE && request.get("subResource").is("scale"))
    return replyTo(verdictOnScale(changetype<ScalePolicy>(policy), settings, request));

  const version = request.get("kind", "version").text;
  const resource = new Resource(object.asRoot(), group.text == "" ? version : `${group.text}/${version}`, kind.text);
  if (resource.namespace == "" && !resource.is("", "Namespace")) resource.namespace = request.get("namespace").text;
  return replyTo(new Judge(policy, settings, request).verdictOn(resource));
}

/** This names the type only: a string in the wrong place may be a whole object, secrets included. */
function mistyped(name: string, node: Node, wanted: string): string {
  if (!node.exists()) return `${name} is missing`;
  return `${name} is ${node.isString() && node.dataSize > 16 ? "a string" : node.shown}, not ${wanted}`;
}

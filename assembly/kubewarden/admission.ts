/** Judges one admission request. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Engine } from "../engine/engine";
import { Policy } from "../engine/policy";
import { Selection } from "../engine/selection";
import { Resource } from "../kubernetes/resource";
import { Others } from "../others/others";
import { NoSupply } from "../others/supply";
import { Settings } from "../settings/settings";
import { ClusterSupply } from "./cluster-supply";
import { markOldViolations } from "./old-violations";
import { refusal, replyTo } from "./reply";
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

  const version = request.get("kind", "version").text;
  const resource = new Resource(object.asRoot(), group.text == "" ? version : `${group.text}/${version}`, kind.text);
  if (resource.namespace == "" && !resource.is("", "Namespace")) resource.namespace = request.get("namespace").text;
  const supply = new ClusterSupply(resource, settings.isContextAware ? policy.readableKinds() : []);
  const engine = new Engine(policy, settings, new Selection(true));
  const verdict = new Verdict(engine.check(resource, new Others(supply, settings.elsewhere)), settings.failOn);
  verdict.skipped = supply.skipped;
  // Known by user name, and never by ownerReferences, which anyone can write.
  verdict.isFromController = verdict.denies() && settings.isController(request.get("userInfo", "username").text);
  const oldObject = request.get("oldObject");
  if (operation.is("UPDATE") && oldObject.isMap() && verdict.denies()) {
    const old = new Resource(oldObject.asRoot(), resource.apiVersion, resource.kind);
    old.namespace = resource.namespace;
    // With those that yield, so that mending one fault does not make a lesser one look new.
    markOldViolations(resource, verdict.findings, old, engine.everyFinding(old, new Others(new NoSupply(), [])));
  }
  return replyTo(verdict);
}

/** Names the type only: a string in the wrong place may be a whole object, secrets included. */
function mistyped(name: string, node: Node, wanted: string): string {
  if (!node.exists()) return `${name} is missing`;
  return `${name} is ${node.isString() && node.dataSize > 16 ? "a string" : node.shown}, not ${wanted}`;
}

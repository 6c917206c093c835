/** This file judges a request to the `scale` subresource, which shows only a workload's name and its count of replicas. */
import { parseJson } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Engine } from "../engine/engine";
import { ScalePolicy } from "../engine/policy";
import { Resource } from "../kubernetes/resource";
import { Others } from "../others/others";
import { NoSupply } from "../others/supply";
import { Selection } from "../settings/selection";
import { Settings } from "../settings/settings";
import { Verdict } from "./verdict";

/** A Scale leaves out a count of 0, where a workload without a count has 1. */
function outlineOf(scale: Node, request: Node, apiVersion: string, kind: string): Resource {
  const namespace = request.get("namespace").text;
  const writer = new JsonWriter().open("{").key("metadata").open("{");
  writer.key("name").string(scale.get("metadata", "name").text).key("namespace").string(namespace).close("}");
  writer.key("spec").open("{").key("replicas").raw(scale.get("spec", "replicas").integerOr(0).toString()).close("}");
  const outline = new Resource(parseJson(writer.close("}").toString()), apiVersion, kind);
  outline.isOutline = true;
  return outline;
}

export function verdictOnScale(policy: ScalePolicy, settings: Settings, request: Node): Verdict {
  const group = request.get("resource", "group").text;
  const plural = request.get("resource", "resource").text;
  const all = policy.scaleRules();
  const rules: i32[] = [];
  let kind = "";
  for (let i = 0; i < all.length; i++) {
    if (all[i].group != group || all[i].plural != plural) continue;
    rules.push(all[i].ruleIndex);
    kind = all[i].kind;
  }
  // The workload may have an annotation that hides the finding, and a Scale does not show it.
  if (kind == "" || settings.allowsIgnoreAnnotations || settings.isContextOnly) return new Verdict([], settings.failOn);

  const version = request.get("resource", "version").text;
  const apiVersion = group == "" ? version : `${group}/${version}`;
  const old = request.get("oldObject");
  const engine = new Engine(policy, settings, new Selection(true));
  engine.skipAllBut(rules);
  const findings = engine.check(
    outlineOf(request.get("object"), request, apiVersion, kind),
    new Others(new NoSupply(), []),
    null,
    old.isMap() ? outlineOf(old, request, apiVersion, kind) : null,
    settings.failOn,
  );
  const verdict = new Verdict(findings, settings.failOn);
  verdict.isFromController = settings.isController(request.get("userInfo", "username").text);
  return verdict;
}

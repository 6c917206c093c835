/** This file says what one CRD says about one resource. */
import { Node } from "../document/node";
import { Report } from "../engine/report";
import { Severity } from "../findings/rule";
import { Definition, schemaOf } from "../kubernetes/crd";
import { Resource } from "../kubernetes/resource";
import { inWords, quote, spell } from "../text/strings";
import { checkRules } from "./cel-rules";
import { correlateWith, needsConversion } from "./correlation";
import { decode } from "./decode";
import { Schema } from "./schema";
import { validate } from "./validate";
import { Value } from "./value";
import { Verdict } from "./verdict";

/** `previous` is the version that it updates, if there is one. */
export function judge(resource: Resource, previous: Resource | null, definition: Definition, report: Report): Verdict {
  const verdict = new Verdict(report);
  const version = definition.versions.itemWith("name", resource.apiVersion.substring(resource.group.length + 1));
  const apiVersion = resource.root.get("apiVersion");
  if (version === null || !version.get("served").isTrue()) {
    const message = `the CRD of ${spell(resource.kind)} does not serve ${quote(resource.apiVersion)}`;
    verdict.remark(apiVersion, message, adviceOnVersion(resource, definition));
    verdict.errors = 1;
    return verdict;
  }

  const subresources = version.get("subresources");
  const object = decode(resource.root, Schema.of(schemaOf(version)), subresources.has("status"), verdict.report);
  if (previous !== null && needsConversion(previous, definition.resource.spec.get("conversion")))
    verdict.doubt(object, "the update", "a webhook converts the old object to this version");
  else if (previous !== null) correlateWith(previous, object, subresources.has("status"), verdict);
  validate(object, object.schema, verdict);
  checkReplicas(object, subresources.get("scale", "specReplicasPath").text, verdict);
  checkRules(object, verdict);
  verdict.errors = verdict.faults.length - verdict.ratcheted + verdict.transitions.findings.length;

  if (version.get("deprecated").isTrue()) {
    const warning = version.get("deprecationWarning");
    const message = `the CRD of ${spell(resource.kind)} deprecates ${quote(resource.apiVersion)}`;
    const help = adviceOnVersion(resource, definition);
    verdict
      .remark(apiVersion, warning.isString() ? `${message}: ${warning.shown}` : message, help)
      .atMost(Severity.Warning);
  }
  const namespace = resource.metadata.get("namespace");
  if (namespace.text != "" && definition.resource.spec.get("scope").is("Cluster")) {
    const message = `${spell(resource.kind)} is cluster-wide, so its namespace is ignored`;
    verdict.remark(namespace, message, "remove the namespace").atMost(Severity.Info);
  }
  return verdict;
}

function adviceOnVersion(resource: Resource, definition: Definition): string {
  const served = definition.versions.items().filter((version) => version.get("served").isTrue());
  const current = served.filter((version) => !version.get("deprecated").isTrue());
  const advised: Node[] = current.length > 0 ? current : served;
  const names: string[] = [];
  for (let i = 0; i < advised.length; i++) {
    const name = `${resource.group}/${advised[i].get("name").text}`;
    if (name != resource.apiVersion) names.push(spell(name));
  }
  return names.length > 0 ? `use ${inWords(names, "or")}` : "move to the kind that replaces it";
}

/** The field that the scale subresource reads is a count, whatever the schema allows. */
function checkReplicas(object: Value, path: string, verdict: Verdict): void {
  if (path == "") return;
  const steps = path.substring(1).split(".");
  let replicas: Value | null = object;
  for (let i = 0; replicas !== null && i < steps.length; i++) replicas = replicas.get(steps[i]);
  if (replicas === null || replicas.isFaulty || !replicas.data.exists()) return;
  if (<u64>replicas.data.integerOr(-1) <= <u64>i32.MAX_VALUE) return;
  const message = `${replicas.label} is the scale of the object, and is no count of replicas`;
  verdict.add(replicas, message, "write a whole number from 0 to 2147483647");
}

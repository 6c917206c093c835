/**
 * Finds names, and references to names, that the API server does not allow.
 *
 * Most names are DNS subdomains: lower-case letters, digits, hyphens and dots. Those of Namespaces,
 * Services, StatefulSets, containers and volumes have no dots and at most 63 characters. A Job's name
 * has at most 63 too, and a CronJob's 52. RBAC names need only fit in a URL.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @yields-to ray-name-invalid
 * @mend Use lower-case letters, digits and hyphens, and change whatever refers to the name as well.
 * @exempt When a later step replaces the name, or an aggregated API server with its own rules serves
 * the kind.
 */

import { hasVariable } from "../../kubernetes/substitution";
import { claimSpecs, ingressBackends, ingressSpec } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import {
  isBuiltInOf,
  isStored,
  LOOSE_CLUSTER_WIDE,
  LOOSE_NAMESPACED,
  NAMESPACED,
} from "../../rule-helpers/validity/kinds";
import { hasSyntax, Syntax } from "../../rule-helpers/validity/syntax";
import { quote, Report, Resource } from "../../sdk";

const LONGEST_JOB = 63;
/** The controller adds 11 characters to name a Job. */
const LONGEST_CRON_JOB = 52;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  checkOwnName(resource, object);
  checkPods(object);

  const services = object.inKind("Service").at("spec").where("type", "ExternalName");
  services
    .at("externalName")
    .filter((name) => !(name.text.endsWith(".") && hasSyntax(name.text.slice(0, -1), Syntax.DnsSubdomain)))
    .and(claimSpecs(object).and(object.inKind("PersistentVolume").at("spec")).at("storageClassName"))
    .and(ingressSpec(object).at("ingressClassName"))
    .and(ingressSpec(object).at("tls[].secretName"))
    .mustBe(Syntax.DnsSubdomain);
  ingressBackends(ingressSpec(object)).at("service.name").mustBe(serviceNameSyntax(object));
  const statefulSet = object.inKind("StatefulSet").at("spec");
  statefulSet.at("serviceName").and(statefulSet.at("volumeClaimTemplates[].metadata.name")).mustBe(Syntax.DnsLabel);
  object.inKind("StorageClass").at("provisioner").mustBe(Syntax.AnyCaseKey);
}

/** A feature gate of 1.34 lets a Service start with a digit, and later versions turn it on. */
function serviceNameSyntax(object: Fields): Syntax {
  return object.minor <= 35 ? Syntax.LetterFirstLabel : Syntax.DnsLabel;
}

function checkOwnName(resource: Resource, object: Fields): void {
  const isCustom = !resource.isBuiltIn();
  if (!isStored(resource)) return;
  const metadata = object.at("metadata");
  const isLoose = isBuiltInOf(resource, LOOSE_NAMESPACED);
  if (isCustom || isLoose || isBuiltInOf(resource, NAMESPACED)) metadata.at("namespace").mustBe(Syntax.DnsLabel);

  let syntax = isLoose || isBuiltInOf(resource, LOOSE_CLUSTER_WIDE) ? Syntax.PathSegment : Syntax.DnsSubdomain;
  if (resource.is("", "Service")) syntax = serviceNameSyntax(object);
  if (resource.is("", "Namespace") || resource.is("apps", "StatefulSet")) syntax = Syntax.DnsLabel;
  metadata.at("name").mustBe(syntax);
  const prefix = resource.metadata.get("generateName");
  // The server appends to it, so it may end in a hyphen.
  if (!(prefix.text.endsWith("-") && hasSyntax(`${prefix.text.slice(0, -1)}x`, syntax)))
    object.only(prefix).mustBe(syntax);

  const name = resource.metadata.get("name");
  const dictated = dictatedName(resource);
  const isDictated = dictated != "" && !hasVariable(dictated);
  if (isDictated && name.text != "" && name.text != dictated && hasSyntax(name.text, syntax)) {
    object.fault(name, "does not follow from spec", `call it ${quote(dictated)}`);
  }
  const isJob = resource.is("batch", "Job") && !resource.spec.get("manualSelector").isTrue();
  const longest = isJob ? LONGEST_JOB : LONGEST_CRON_JOB;
  if ((isJob || resource.is("batch", "CronJob")) && name.text.length > longest && hasSyntax(name.text, syntax)) {
    object.fault(name, `has more than ${longest} characters`, "shorten it");
  }
}

/** This gives the name that the spec of an APIService or a CRD leaves no choice about, or "". */
function dictatedName(resource: Resource): string {
  if (!isBuiltInOf(resource, "APIService CustomResourceDefinition")) return "";
  const spec = resource.spec;
  const first = spec.get("names", "plural").or(spec.get("version")).text;
  const group = spec.get("group").text;
  return first == "" || group == "" ? "" : `${first}.${group}`;
}

function checkPods(object: Fields): void {
  const pods = object.pods;
  const containers = object.containers;
  containers.at("name").and(pods.at("volumes[].name")).mustBe(Syntax.DnsLabel);
  // A StatefulSet gives each pod its own host name and subdomain.
  if (object.inKind("StatefulSet").nodes.length == 0) pods.at("hostname|subdomain").mustBe(Syntax.DnsLabel);
  pods
    .at("serviceAccountName|nodeName|priorityClassName|runtimeClassName")
    .and(pods.where("serviceAccountName", "unset").at("serviceAccount"))
    .and(containers.at("env[].valueFrom.configMapKeyRef|secretKeyRef.name"))
    // The server checks these as it does a generateName.
    .and(containers.at("envFrom[].configMapRef|secretRef.name").filter((name) => !name.text.endsWith("-")))
    .mustBe(Syntax.DnsSubdomain);
}

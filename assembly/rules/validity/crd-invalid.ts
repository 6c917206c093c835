/**
 * Finds CustomResourceDefinitions that the API server rejects.
 *
 * Exactly one version is stored, and each has a structural schema: every field has a type, `anyOf` and
 * its kin only restrict values, and a default fits its own schema. A CEL rule must compile against the
 * schema, and its cost for the largest object that the schema allows must fit the server's budget.
 *
 * @severity error
 * @kinds apiextensions.k8s.io/v1/CustomResourceDefinition
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says. For a rule that costs too much, bound the lists, maps and
 * strings that it reads.
 * @exempt When a patch completes the CRD later.
 */
import { Schema } from "../../crd/schema";
import { schemaOf } from "../../kubernetes/crd";
import { isDnsSubdomain } from "../../kubernetes/label-syntax";
import { checkDefault } from "../../rule-helpers/validity/crds/defaults";
import { schemaAt } from "../../rule-helpers/validity/crds/paths";
import { checkRulesOf } from "../../rule-helpers/validity/crds/rules";
import { Structure } from "../../rule-helpers/validity/crds/structure";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { checkClientConfigs, checkReviewVersions } from "../../rule-helpers/validity/webhooks";
import { consistsOf, isOneOf, Node, Report, Resource, Severity } from "../../sdk";
import { DELETE, SPACE } from "../../text/ascii";

const APPROVAL = "api-approved.kubernetes.io";

export function check(resource: Resource, report: Report): void {
  // A patch has only some of these, and the schema reports the rest as missing.
  const isWhole = resource.spec.has("group") && resource.spec.has("names") && resource.spec.has("versions");
  if (!isWhole || resource.apiVersion != "apiextensions.k8s.io/v1") return;
  const object = Fields.of(resource, report);
  const spec = object.at("spec");
  checkNames(resource, spec);
  checkConversion(spec.at("conversion"));
  spec
    .where("preserveUnknownFields", "true")
    .at("preserveUnknownFields")
    .reject("is no longer allowed", "use x-kubernetes-preserve-unknown-fields in the schema");
  checkVersions(spec);
  const versions = spec.at("versions[]").nodes;
  for (let i = 0; i < versions.length; i++) checkSchema(versions[i], object, report);
}

function checkNames(crd: Resource, spec: Fields): void {
  spec.at("group").mustSatisfy(isGroup, "is no domain with a dot", "write it like example.com");
  const names = spec.at("names");
  names.at("plural|singular|shortNames[]|categories[]").mustBe(Syntax.LetterFirstLabel);
  names.at("kind|listKind").mustBe(Syntax.Kind);
  names
    .at("listKind")
    .filter((name) => name.is(name.parent!.get("kind").text))
    .reject("is the kind too", "remove it");

  const group = `.${crd.spec.get("group").text}`;
  if (!group.endsWith(".k8s.io") && !group.endsWith(".kubernetes.io")) return;
  const approval = crd.annotations.get(APPROVAL);
  if (approval.isEmpty()) spec.lacks(approval, "use a group of your own, since this one is the Kubernetes project's");
  else
    spec
      .only(approval)
      .mustSatisfy(isApproval, "is no approval", 'give its URL, or a reason that starts with "unapproved"');
}

function isGroup(text: string): bool {
  return text == "" || (isDnsSubdomain(text) && text.includes("."));
}

function isApproval(text: string): bool {
  return text.startsWith("unapproved") || text.indexOf("://") > 0;
}

function checkConversion(conversion: Fields): void {
  const byWebhook = conversion.where("strategy", "Webhook");
  byWebhook.mustHave("webhook");
  byWebhook.at("webhook").mustHave("clientConfig conversionReviewVersions");
  checkClientConfigs(byWebhook.at("webhook.clientConfig"));
  checkReviewVersions(byWebhook.at("webhook.conversionReviewVersions"));
  conversion
    .where("strategy", "None")
    .at("webhook.clientConfig|conversionReviewVersions")
    .needs("the strategy Webhook");
}

function checkVersions(spec: Fields): void {
  const versions = spec.at("versions[]");
  spec.mustNotRepeat("versions[].name");
  versions.at("name").mustBe(Syntax.LetterFirstLabel);
  const stored = versions.where("storage", "true").nodes;
  spec.over(stored.slice(1)).at("storage").reject("an earlier version is already", "store one version");
  if (versions.where("storage", "unset false").nodes.length == versions.nodes.length)
    spec.at("versions").reject("has no version to store", "set storage: true on one of them");
  versions.mustHave("schema.openAPIV3Schema");

  versions.where("deprecated", "unset false").at("deprecationWarning").needs("deprecated: true");
  const warnings = versions.at("deprecationWarning");
  warnings.mustHoldAtMost(256);
  warnings.mustSatisfy(
    (text) => consistsOf(text, (code) => code >= SPACE && code != DELETE),
    "is no line of text",
    "write it on one line",
  );

  const columns = versions.at("additionalPrinterColumns[]");
  columns.at("format").mustBeOneOf("int32 int64 float double byte date date-time password");
  columns
    .at("jsonPath")
    .mustSatisfy((path) => path == "" || path.startsWith("."), "is no JSON path", "start it with a dot");
  const scale = versions.at("subresources.scale");
  scale
    .at("specReplicasPath")
    .mustSatisfy((path) => isBelow(path, "spec"), "is not below .spec", "write it like .spec.replicas");
  scale
    .at("statusReplicasPath")
    .mustSatisfy((path) => isBelow(path, "status"), "is not below .status", "write it like .status.replicas");
  scale
    .at("labelSelectorPath")
    .mustSatisfy(
      (path) => isBelow(path, "spec") || isBelow(path, "status"),
      "is not below .spec or .status",
      "write it like .status.selector",
    );
}

function isBelow(path: string, field: string): bool {
  return path == "" || path.startsWith(`.${field}.`);
}

function checkSchema(version: Node, object: Fields, report: Report): void {
  const root = schemaOf(version);
  if (!root.isMap()) return;
  checkSelectableFields(object.only(version).since(31), Schema.of(root));
  const known = report.findings.length;
  const structure = new Structure(object, root);
  structure.check(version.get("subresources").has("status"));
  if (report.findings.slice(known).some((finding) => finding.severity == Severity.Error)) return;
  checkRulesOf(structure.withRules, root, object);
  for (let i = 0; i < structure.withDefaults.length; i++) checkDefault(structure.withDefaults[i], root, object, report);
}

function checkSelectableFields(version: Fields, root: Schema): void {
  version.at("selectableFields").mustHoldAtMost(8);
  version.at("selectableFields[]").mustHave("jsonPath");
  version.mustNotRepeat("selectableFields[].jsonPath");
  const paths = version.at("selectableFields[].jsonPath").nodes;
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i].text;
    const type = schemaAt(root, path).get("type").text;
    if (
      path == "" ||
      (isOneOf(type, "string boolean integer") && !path.includes("[") && !path.startsWith(".metadata."))
    )
      continue;
    version.fault(paths[i], "is no string, boolean or integer outside metadata", "write it like .spec.color");
  }
}

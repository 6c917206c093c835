/**
 * Finds finalizers, owners and Pod Security labels that the API server rejects.
 *
 * A finalizer of your own has a domain, as in `example.com/cleanup`. An object has one controlling owner
 * at most. A namespace's Pod Security level is `privileged`, `baseline` or `restricted`, and its version
 * is `latest` or such as `v1.34`.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a later step replaces the value.
 */
import { isLabelKey } from "../../kubernetes/label-syntax";
import { Fields } from "../../rule-helpers/validity/fields";
import { isOwnFinalizer, isStored, mayHaveOwnFinalizers } from "../../rule-helpers/validity/kinds";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { naturalNumber, Report, Resource } from "../../sdk";

const POD_SECURITY_MODES: StaticArray<string> = ["enforce", "audit", "warn"];

export function check(resource: Resource, report: Report): void {
  const isNamespace = resource.is("", "Namespace");
  if (!isNamespace && !resource.metadata.has("finalizers") && !resource.metadata.has("ownerReferences")) return;
  if (!isStored(resource)) return;
  const object = Fields.of(resource, report);
  const metadata = object.at("metadata");
  const finalizers = metadata.and(object.inKind("Namespace").at("spec")).at("finalizers[]");
  finalizers.mustBe(Syntax.LabelKey);
  if (!mayHaveOwnFinalizers(resource))
    finalizers
      .filter((name) => isLabelKey(name.text) && isOwnFinalizer(name))
      .reject("has no domain", "write it like example.com/cleanup");
  metadata
    .at("finalizers")
    .filter((list) => list.includes("orphan") && list.includes("foregroundDeletion"))
    .reject("has both orphan and foregroundDeletion", "keep one of them");

  const owners = metadata.at("ownerReferences[]");
  owners
    .at("apiVersion")
    .mustSatisfy(
      (text) => !text.endsWith("/") && text.split("/").length <= 2,
      "is no API version",
      "write it like apps/v1",
    );
  owners.where("apiVersion", "v1").where("kind", "Event").at("kind").reject("cannot own anything", "remove the owner");
  owners
    .over(owners.where("controller", "true").nodes.slice(1))
    .at("controller")
    .reject("an earlier owner is already", "keep one controller");
  if (isNamespace) checkPodSecurityLabels(metadata.at("labels"));
}

function checkPodSecurityLabels(labels: Fields): void {
  for (let i = 0; i < POD_SECURITY_MODES.length; i++) {
    const key = `pod-security.kubernetes.io/${POD_SECURITY_MODES[i]}`;
    labels.entry(key).mustBeOneOf("privileged baseline restricted");
    labels.entry(key).mustNotBeEmpty();
    labels
      .entry(`${key}-version`)
      .mustSatisfy(isStandardVersion, "is no version", "use latest, or write it like v1.34");
  }
}

function isStandardVersion(text: string): bool {
  return text == "latest" || (text == `v1.${naturalNumber(text.substring(3))}` && text != "v1.-1");
}

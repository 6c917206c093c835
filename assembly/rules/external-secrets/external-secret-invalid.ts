/**
 * Finds ExternalSecrets that the operator's webhook refuses, or that name no store.
 *
 * The schema lets these through: nothing to fetch, an entry of `dataFrom` with two sources or none, a
 * repeated `secretKey`, a deletion policy that does not fit the creation policy, an interval in days, and
 * a template for a token of Kubernetes. One without a store is accepted, and never synced.
 *
 * @severity error
 * @kinds external-secrets.io/ExternalSecret external-secrets.io/ClusterExternalSecret
 * @checked-against External Secrets v2.9.0
 * @mend Change the field as the help says. Write a day as `24h`.
 * @exempt For a base that an overlay completes.
 */
import { knownTexts, mustBeGoDurations } from "../../rule-helpers/operator-fields";
import { Fields } from "../../rule-helpers/validity/fields";
import { ExternalSecret, isOneOf, lowerCase, Node, Report, Resource, select } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const secret = new ExternalSecret(resource);
  if (!secret.spec.isMap()) return;
  const spec = Fields.of(resource, report).only(secret.spec);
  // A patch has either a store or what to fetch from it, and seldom a target besides.
  if (secret.spec.has("secretStoreRef") && secret.spec.size > 1) spec.mustHaveAny("data|dataFrom");
  if (secret.needsDefaultStore() && secret.spec.size > 1) spec.mustHave("secretStoreRef.name");
  mustBeGoDurations(spec.at("refreshInterval"));

  const entries = spec.at("dataFrom[]");
  entries.mustHaveAny("extract|find|sourceRef");
  entries.mustHaveAtMostOne("extract|find");
  entries.at("sourceRef").mustHaveAny("storeRef|generatorRef");
  entries
    .filter((entry) => entry.has("extract") || entry.has("find"))
    .at("sourceRef.generatorRef")
    .reject("cannot go with extract or find", "give the generator an entry of its own");
  spec.where("target.deletionPolicy", "unset Retain").mustNotRepeat("data[].secretKey");

  const target = spec.at("target");
  target
    .where("deletionPolicy", "Delete")
    .where("creationPolicy", "Merge None CreateOrMerge")
    .at("deletionPolicy")
    .needs("creationPolicy: Owner");
  target
    .where("deletionPolicy", "Merge")
    .where("creationPolicy", "None")
    .at("deletionPolicy")
    .needs("a Secret to merge with");
  checkTemplate(target.at("template"), secret.targetKind == "Secret");
}

function checkTemplate(template: Fields, isForSecret: bool): void {
  template
    .filter((node) => node.get("type").is("bootstrap.kubernetes.io/token") || asksForAccountToken(node))
    .at("type")
    .reject("would make a token of Kubernetes", "use another type");
  if (!isForSecret) return;
  knownTexts(template.at("templateFrom[].target"))
    .filter((target) => !isOneOf(lowerCase(target.text), "data annotations labels"))
    .reject("is no part of a Secret that a template may write", "use Data, Annotations or Labels");
}

function asksForAccountToken(template: Node): bool {
  if (!template.get("type").is("kubernetes.io/service-account-token")) return false;
  return (
    template.get("metadata", "annotations").has("kubernetes.io/service-account.name") ||
    select(template, "templateFrom[].target").some((target) => lowerCase(target.text) == "annotations")
  );
}

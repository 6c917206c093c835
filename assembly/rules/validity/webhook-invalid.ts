/**
 * Finds admission webhooks and APIServices that the API server rejects.
 *
 * A webhook's name is a domain of at least three parts. It is reached either through a Service or at an
 * `https://` URL with no user or query, and has at most 30 seconds. In its rules, `*` stands alone. An
 * APIService either has a `caBundle` or skips the check of its server.
 *
 * @severity error
 * @kinds admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration
 * admissionregistration.k8s.io/v1/MutatingWebhookConfiguration apiregistration.k8s.io/v1/APIService
 * @scope files
 * @scope unvalidated
 * @mend Name a webhook like `pods.example.com`, or change the field as the finding says.
 * @exempt When a patch completes the webhook later.
 */
import { isDnsSubdomain } from "../../kubernetes/label-syntax";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkLabelSelectors } from "../../rule-helpers/validity/selectors";
import { Syntax } from "../../rule-helpers/validity/syntax";
import {
  checkClientConfigs,
  checkMatchConditions,
  checkRequestRules,
  checkReviewVersions,
  REQUEST_VARIABLES,
} from "../../rule-helpers/validity/webhooks";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  // The beta versions ask for less, and no supported cluster serves them.
  if (!resource.apiVersion.endsWith("/v1")) return;
  const object = Fields.of(resource, report);
  checkApiService(object.at("spec"));
  const webhooks = object.at("webhooks[]");
  object.mustNotRepeat("webhooks[].name");
  webhooks.at("name").mustSatisfy(isWebhookName, "is no domain of three parts", "write it like pods.example.com");
  webhooks.at("timeoutSeconds").mustBeWithin(1, 30);
  webhooks.where("sideEffects", "Some Unknown").at("sideEffects").mustBeOneOf("None NoneOnDryRun");
  checkClientConfigs(webhooks.at("clientConfig"));
  checkReviewVersions(webhooks.at("admissionReviewVersions"));
  checkRequestRules(webhooks.at("rules[]"));
  checkLabelSelectors(webhooks.at("namespaceSelector|objectSelector"));
  checkMatchConditions(webhooks.since(28), `${REQUEST_VARIABLES} authorizer`);
}

function isWebhookName(name: string): bool {
  return name == "" || (isDnsSubdomain(name) && name.split(".").length >= 3);
}

function checkApiService(spec: Fields): void {
  spec.filter((fields) => !fields.get("version").is("v1")).mustHave("group");
  spec.at("group").mustBe(Syntax.DnsSubdomain);
  spec.at("version").mustBe(Syntax.LetterFirstLabel);
  spec.at("groupPriorityMinimum").mustBeWithin(1, 20000);
  spec.at("versionPriority").mustBeWithin(1, 1000);
  const skipping = spec.where("insecureSkipTLSVerify", "true");
  spec.where("service", "unset").at("caBundle").needs("a service");
  skipping.where("service", "unset").at("insecureSkipTLSVerify").needs("a service");
  skipping
    .where("service", "set")
    .where("caBundle", "set")
    .at("insecureSkipTLSVerify")
    .reject("cannot go with caBundle", "remove it");
}

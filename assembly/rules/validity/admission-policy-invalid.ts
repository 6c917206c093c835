/**
 * Finds admission policies and their bindings that the API server rejects.
 *
 * A policy needs rules that say what it matches, and something to do. Its CEL must compile: a
 * validation gives true or false, `params` needs a `paramKind`, and a variable sees only those before
 * it. A binding names its policy and its actions, of which `Deny` and `Warn` exclude each other.
 *
 * @severity error
 * @kinds admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy
 * admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding
 * admissionregistration.k8s.io/v1/MutatingAdmissionPolicy
 * admissionregistration.k8s.io/v1/MutatingAdmissionPolicyBinding
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says. Compare a field of `object` with `== true`, since its type
 * is not known.
 * @exempt When a patch completes the policy later.
 */
import { isDnsSubdomain, isLabelKey } from "../../kubernetes/label-syntax";
import { hasVariable } from "../../kubernetes/substitution";
import { checkExpressionsAgainst, checkMessages } from "../../rule-helpers/validity/expressions";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkLabelSelectors } from "../../rule-helpers/validity/selectors";
import { hasSyntax, isIdentifier, Syntax } from "../../rule-helpers/validity/syntax";
import { checkMatchConditions, checkRequestRules, REQUEST_VARIABLES } from "../../rule-helpers/validity/webhooks";
import { isOneOf, Report, Resource } from "../../sdk";

const RESERVED_WORDS =
  "true false null in as break const continue else for function if import let loop package namespace return var void while";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = object.at("spec");
  object.mustHave("spec");
  const matches = spec.at("matchConstraints|matchResources");
  checkLabelSelectors(matches.at("namespaceSelector|objectSelector"));
  checkRequestRules(matches.at("resourceRules[]|excludeResourceRules[]"));
  if (resource.kind.startsWith("Mutating")) {
    const deleting = matches.at("resourceRules[].operations[]").filter((operation) => operation.is("DELETE"));
    deleting.reject("cannot be mutated", "remove it");
  }
  if (resource.kind.endsWith("Binding")) checkBinding(spec);
  else checkPolicy(resource, spec);
}

function checkBinding(spec: Fields): void {
  spec.mustHave("policyName");
  spec.at("policyName").mustBe(Syntax.DnsSubdomain);
  const parameters = spec.at("paramRef");
  parameters.mustHaveExactlyOne("name|selector");
  parameters.at("name").mustBe(Syntax.PathSegment);
  checkLabelSelectors(parameters.at("selector"));
  const validating = spec.inKind("ValidatingAdmissionPolicyBinding");
  validating.since(30).at("paramRef").mustHave("parameterNotFoundAction");
  validating.since(27).mustHave("validationActions");
  validating.mustNotRepeat("validationActions[]");
  validating
    .at("validationActions")
    .filter((actions) => actions.includes("Deny") && actions.includes("Warn"))
    .reject("has both Deny and Warn", "keep one of them");
}

function checkPolicy(policy: Resource, spec: Fields): void {
  spec.mustHave("matchConstraints.resourceRules");
  const kind = spec.at("paramKind");
  kind.mustHave("apiVersion kind");
  kind.at("kind").mustBe(Syntax.Kind);
  kind.at("apiVersion").mustSatisfy(isApiVersion, "is no API version", "write it like example.com/v1");

  let names = kind.nodes.length > 0 ? `${REQUEST_VARIABLES} params` : REQUEST_VARIABLES;
  checkMatchConditions(spec, `${names} authorizer`);
  const variables = spec.at("variables[]");
  variables
    .at("name")
    .mustSatisfy(isVariableName, "is no name in CEL", "use letters, digits and _, and no reserved word");
  if (variables.nodes.length > 0) names += " variables";
  const isValidating = policy.kind.startsWith("Validating");
  for (let i = 0; i < variables.nodes.length; i++) {
    // The types with which a mutating policy builds objects are not known here.
    if (isValidating)
      checkExpressionsAgainst(spec.only(variables.nodes[i]).at("expression"), `${names} authorizer`, "");
    names += ` variables.${variables.nodes[i].get("name").text}`;
  }
  if (isValidating) {
    checkValidations(spec, names);
    return;
  }
  spec.mustHave("mutations reinvocationPolicy");
  spec.at("mutations[]").mustHave("patchType");
  spec.at("mutations[]").mustFollowType("patchType", "JSONPatch:jsonPatch ApplyConfiguration:applyConfiguration");
  spec.at("mutations[].jsonPatch|applyConfiguration").mustHave("expression");
}

function checkValidations(spec: Fields, names: string): void {
  spec.mustHaveAny("validations|auditAnnotations");
  const validations = spec.at("validations[]");
  checkExpressionsAgainst(validations.at("expression"), `${names} authorizer`, "bool");
  checkExpressionsAgainst(validations.at("messageExpression"), names, "string");
  checkMessages(validations.at("message"));
  validations.at("reason").mustBeOneOf("Forbidden Invalid RequestEntityTooLarge");

  spec.at("auditAnnotations").mustHoldAtMost(20);
  spec.mustNotRepeat("auditAnnotations[].key");
  const values = spec.at("auditAnnotations[].valueExpression");
  values.filter((value) => value.text.trim().length > 5120).mustHoldAtMost(5120);
  checkExpressionsAgainst(values, `${names} authorizer`, "string null");
  const keys = spec.at("auditAnnotations[].key").nodes;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i].text;
    if (key != "" && !isLabelKey(`policy/${key}`))
      spec.fault(
        keys[i],
        "is no name of an annotation",
        "use at most 63 letters, digits and inner hyphens",
        hasVariable(key),
      );
  }
}

function isApiVersion(text: string): bool {
  const slash = text.indexOf("/");
  const hasGroup = slash <= 0 || isDnsSubdomain(text.substring(0, slash));
  return text == "" || (hasGroup && hasSyntax(text.substring(slash + 1), Syntax.LetterFirstLabel));
}

function isVariableName(name: string): bool {
  return name == "" || (isIdentifier(name) && !isOneOf(name, RESERVED_WORDS));
}

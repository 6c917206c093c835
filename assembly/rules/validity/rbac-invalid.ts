/**
 * Finds roles and bindings that the API server rejects.
 *
 * A rule has verbs, and either API groups and resources or, in a ClusterRole, `nonResourceURLs`. The
 * core group is written `""`. A ClusterRoleBinding has no namespace, so it cannot refer to a Role, and
 * must say where each ServiceAccount lives.
 *
 * @severity error
 * @kinds rbac.authorization.k8s.io/Role rbac.authorization.k8s.io/ClusterRole
 * rbac.authorization.k8s.io/RoleBinding rbac.authorization.k8s.io/ClusterRoleBinding
 * @scope unvalidated
 * @mend Add `apiGroups: [""]` for core resources, and a `namespace` to the ServiceAccount.
 * @exempt When Kustomize fills in the subject's namespace. It is better to check what it builds.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Report, Resource, select } from "../../sdk";

const RBAC = "rbac.authorization.k8s.io";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const rules = object.at("rules[]");
  rules.mustHave("verbs");
  rules.mustHaveAny("resources|nonResourceURLs");
  rules.where("nonResourceURLs", "unset").where("resources", "set").mustHave("apiGroups");
  if (resource.kind == "Role") {
    rules.at("nonResourceURLs").reject("only a ClusterRole may have", "move the rule to a ClusterRole");
  } else {
    const urls = rules.filter((rule) => select(rule, "apiGroups[]|resources[]|resourceNames[]").length > 0);
    urls.at("nonResourceURLs").reject("cannot share a rule with resources", "make it a rule of its own");
  }
  object.at("aggregationRule").mustHave("clusterRoleSelectors");
  if (resource.kind.endsWith("Binding")) checkBinding(object, resource.kind == "ClusterRoleBinding");
}

function checkBinding(binding: Fields, isClusterWide: bool): void {
  binding.mustHave("roleRef");
  const role = binding.at("roleRef");
  role.mustHave("kind name");
  role.at("kind").mustBeOneOf(isClusterWide ? "ClusterRole" : "Role ClusterRole");
  role.at("name").mustBe(Syntax.PathSegment);

  const subjects = binding.at("subjects[]");
  subjects.mustHave("kind name");
  subjects.at("kind").mustBeOneOf("ServiceAccount User Group");
  role.and(subjects.where("kind", "User Group")).at("apiGroup").mustBeOneOf(RBAC);
  const accounts = subjects.where("kind", "ServiceAccount");
  accounts.at("name").mustBe(Syntax.DnsSubdomain);
  accounts
    .at("apiGroup")
    .filter((group) => group.isString())
    .reject("a ServiceAccount does not have", "remove it");
  if (isClusterWide) accounts.mustHave("namespace");
}

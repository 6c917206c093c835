/**
 * Finds FlowSchemas and PriorityLevelConfigurations that the API server rejects.
 *
 * A schema's rule names subjects and either resources or URLs, and `*` stands alone in its lists. A
 * level is `Limited`, unless it is the one called `exempt`, and deals no more queues than it has.
 *
 * @severity error
 * @kinds flowcontrol.apiserver.k8s.io/v1/FlowSchema
 * flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a patch completes the object later.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { checkWildcards } from "../../rule-helpers/validity/webhooks";
import { Report, Resource } from "../../sdk";

const VERBS = "* get list create update delete deletecollection patch watch proxy";
const DEFAULT_QUEUES = 64;
const DEFAULT_HAND_SIZE = 8;
/** A hand of queues is dealt from a hash of this many bits. */
const HASH_BITS = 60;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  object.mustHave("spec");
  if (resource.kind == "FlowSchema") checkSchema(object.at("spec"), resource.name == "exempt");
  else checkLevel(object.at("spec"), resource.name == "exempt");
}

function checkSchema(spec: Fields, isExempt: bool): void {
  // The server puts its default in place of 0.
  spec
    .at("matchingPrecedence")
    .filter((rank) => rank.number != 0)
    .mustBeWithin(isExempt ? 1 : 2, 10000);
  spec.at("priorityLevelConfiguration.name").mustBe(Syntax.DnsSubdomain);
  const rules = spec.at("rules[]");
  rules.mustHaveAny("resourceRules|nonResourceRules");
  const subjects = rules.at("subjects[]");
  subjects.mustFollowType("kind", "ServiceAccount:serviceAccount User:user Group:group");
  subjects.at("user").mustHave("name");
  const accounts = subjects.at("serviceAccount");
  accounts.mustHave("name namespace");
  accounts
    .at("name")
    .filter((name) => !name.is("*"))
    .mustBe(Syntax.DnsSubdomain);
  accounts.at("namespace").mustBe(Syntax.DnsLabel);

  const requests = rules.at("resourceRules[]|nonResourceRules[]");
  checkWildcards(requests.at("verbs|apiGroups|resources|namespaces|nonResourceURLs"));
  requests.at("verbs[]").mustBeOneOf(VERBS);
  requests
    .at("namespaces[]")
    .filter((name) => !name.is("*"))
    .mustBe(Syntax.DnsLabel);
  rules.at("resourceRules[]").where("clusterScope", "unset false").mustHave("namespaces");
  requests.at("nonResourceURLs[]").mustSatisfy(isUrlPattern, "is no path", "write it like /healthz or /healthz/*");
}

function isUrlPattern(path: string): bool {
  const literal = path.endsWith("/*") ? path.slice(0, -1) : path;
  return path == "*" || (path.startsWith("/") && !path.includes(" ") && !path.includes("//") && !literal.includes("*"));
}

function checkLevel(spec: Fields, isExempt: bool): void {
  if (isExempt) spec.where("type", "Limited").at("type").mustBeOneOf("Exempt");
  else spec.where("type", "Exempt").at("type").needs('the name "exempt"');
  spec.mustFollowType("type", "Limited:limited Exempt:");
  spec.where("type", "Limited").at("exempt").needs("the type Exempt");
  spec.at("limited|exempt.nominalConcurrencyShares|borrowingLimitPercent").mustBeWithin(0);
  spec.at("limited|exempt.lendablePercent").mustBeWithin(0, 100);
  spec.at("limited").mustHave("limitResponse.type");
  const response = spec.at("limited.limitResponse");
  response.at("type").mustBeOneOf("Queue Reject");
  response.mustFollowType("type", "Queue:queuing Reject:");

  const queuing = response.where("type", "Queue").at("queuing");
  queuing.at("queueLengthLimit|handSize").mustBeWithin(0);
  queuing.at("queues").mustBeWithin(0, 10_000_000);
  if (queuing.nodes.length == 0) return;
  const queues = queuing.nodes[0].get("queues");
  const hand = queuing.nodes[0].get("handSize");
  const count = !queues.exists() || queues.number == 0 ? DEFAULT_QUEUES : queues.number;
  const size = !hand.exists() || hand.number == 0 ? DEFAULT_HAND_SIZE : hand.number;
  if (count > 0 && (size > count || ceil(Math.log2(count) * size) > HASH_BITS))
    spec.fault(queuing.nodes[0], `cannot deal a hand of ${<i32>size} from ${<i32>count} queues`, "lower handSize");
}

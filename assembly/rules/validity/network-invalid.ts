/**
 * Finds IP families, endpoints and ranges of addresses that the API server rejects.
 *
 * A Service has one address of each IP family at most, and needs a dual-stack policy for two. An
 * endpoint is no loopback or link-local address, and fits the type of its slice. A NetworkPolicy's
 * exceptions lie inside their range.
 *
 * @severity error
 * @kinds Service v1/Endpoints discovery.k8s.io/v1/EndpointSlice networking.k8s.io/NetworkPolicy
 * networking.k8s.io/v1/ServiceCIDR networking.k8s.io/v1/IPAddress v1/Node
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When the address is a placeholder that your pipeline fills in.
 */
import { isCidrRange, isIpAddress } from "../../kubernetes/ip-ranges";
import { isDnsLabel } from "../../kubernetes/label-syntax";
import { hasVariable } from "../../kubernetes/substitution";
import { NEWEST_MINOR } from "../../kubernetes/version";
import {
  checkOnePerFamily,
  checkRoutable,
  familyOf,
  hasHostBits,
  isCanonical,
  isStrictlyWithin,
  SOURCE_RANGES,
} from "../../rule-helpers/validity/addresses";
import { networkPolicyRules } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

const LONGEST_AFFINITY = 86400;
const CANONICAL_HELP = "write it in lower case, in its shortest form";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  if (resource.kind == "Service") checkService(resource, object);
  else if (resource.kind == "Endpoints") checkEndpoints(object.at("subsets[]"));
  else if (resource.kind == "EndpointSlice") checkSlice(object);
  else if (resource.kind == "NetworkPolicy") checkPolicy(object);
  else checkAllocations(object);
}

function checkService(service: Resource, object: Fields): void {
  const spec = object.at("spec");
  checkRoutable(spec.at("externalIPs[]"));
  spec.at("loadBalancerClass").mustBe(Syntax.LabelKey);
  spec
    .where("sessionAffinity", "ClientIP")
    .at("sessionAffinityConfig.clientIP.timeoutSeconds")
    .mustBeWithin(1, LONGEST_AFFINITY);
  const distribution = spec.since(31).until(NEWEST_MINOR).at("trafficDistribution");
  distribution.mustBeOneOf(object.minor >= 34 ? "PreferClose PreferSameZone PreferSameNode" : "PreferClose");
  if (spec.where("loadBalancerSourceRanges", "unset").nodes.length > 0) {
    const ranges = object.at("metadata.annotations").entry(SOURCE_RANGES);
    ranges.mustSatisfy(isRangeList, "is no list of CIDR ranges", "write it like 192.0.2.0/24,198.51.100.0/24");
  }
  const mode = service.annotations.get("service.kubernetes.io/topology-mode");
  const hints = service.annotations.get("service.kubernetes.io/topology-aware-hints");
  if (object.minor >= 27 && mode.isString() && hints.isString() && mode.text != hints.text)
    object.fault(hints, "differs from topology-mode", "remove it", hasVariable(mode.text + hints.text));
  if (!service.spec.get("type").is("ExternalName")) checkFamilies(service.spec, spec);
}

function isRangeList(text: string): bool {
  return text.trim() == "" || text.split(",").every((range) => isCidrRange(range.trim()));
}

function checkFamilies(node: Node, spec: Fields): void {
  const primary = node.get("clusterIP");
  const listed = node.get("clusterIPs").items();
  spec.mustNotRepeat("ipFamilies[]");
  checkOnePerFamily(spec.at("clusterIPs"));
  if (listed.length > 0) {
    spec.mustHave("clusterIP");
    if (primary.text != "" && listed[0].text != primary.text)
      spec.fault(listed[0], "differs from clusterIP", "make them equal", hasVariable(listed[0].text + primary.text));
    if (node.get("clusterIPs").includes("None")) spec.at("clusterIPs").mustHoldAtMost(1);
  }
  // A headless Service without a selector is dual-stack unless it says otherwise.
  const isDualByDefault = primary.is("None") && node.get("selector").size == 0;
  spec
    .where("ipFamilyPolicy", isDualByDefault ? "SingleStack" : "unset SingleStack")
    .at("ipFamilies|clusterIPs")
    .filter((list) => list.size == 2 && list.at(0).text != list.at(1).text)
    .needs("the ipFamilyPolicy PreferDualStack or RequireDualStack");
  const addresses = listed.length > 0 ? listed : [primary];
  for (let i = 0; i < min(addresses.length, 2); i++) {
    const family = node.get("ipFamilies").at(i).text;
    const own = familyOf(addresses[i].text);
    if (own != "" && family.startsWith("IPv") && own != family)
      spec.fault(addresses[i], `is not of the family ${family}`, "put the addresses in the order of ipFamilies");
  }
}

function checkEndpoints(subsets: Fields): void {
  const addresses = subsets.at("addresses[]|notReadyAddresses[]");
  checkRoutable(addresses.at("ip"));
  checkHostsAndPorts(addresses, subsets.at("ports[]"));
  subsets
    .filter((subset) => subset.get("ports").size > 1)
    .at("ports[]")
    .mustHave("name");
}

function checkHostsAndPorts(hosts: Fields, ports: Fields): void {
  hosts.at("hostname").and(ports.at("name")).mustBe(Syntax.DnsLabel);
  hosts.at("nodeName").mustBe(Syntax.DnsSubdomain);
  ports.at("appProtocol").mustBe(Syntax.LabelKey);
}

function checkSlice(slice: Fields): void {
  const endpoints = slice.at("endpoints[]");
  slice.at("endpoints").mustHoldAtMost(1000);
  endpoints.at("addresses").mustHoldAtMost(100);
  checkHostsAndPorts(endpoints, slice.at("ports[]"));
  slice
    .at("ports")
    .repeatsBy((port) => port.get("name").text)
    .reject("has the name of an earlier port", "give each its own");

  const path = "endpoints[].addresses[]";
  const v4 = slice.where("addressType", "IPv4").at(path);
  const v6 = slice.where("addressType", "IPv6").at(path);
  v4.mustSatisfy(
    (text) => isIpAddress(text) && familyOf(text) == "IPv4",
    "is no IPv4 address",
    "write it like 192.0.2.1",
  );
  v6.mustSatisfy(
    (text) => isIpAddress(text) && familyOf(text) == "IPv6",
    "is no IPv6 address",
    "write it like 2001:db8::1",
  );
  v6.since(33).mustSatisfy(isCanonical, "is not canonical", CANONICAL_HELP);
  checkRoutable(v4.and(v6));
  slice
    .where("addressType", "FQDN")
    .at(path)
    .mustSatisfy(isFullName, "is no full domain name", "write it like db.example.com");

  const hints = endpoints.at("hints");
  hints.at("forZones|forNodes").mustHoldAtMost(8);
  hints.mustNotRepeat("forZones[].name");
  hints.mustNotRepeat("forNodes[].name");
  hints.at("forZones[].name").mustBe(Syntax.LabelValue);
  hints.at("forNodes[].name").mustBe(Syntax.DnsSubdomain);
}

function isFullName(text: string): bool {
  const labels = (text.endsWith(".") ? text.slice(0, -1) : text).split(".");
  return labels.length >= 2 && labels.every((label) => isDnsLabel(label));
}

function checkPolicy(policy: Fields): void {
  policy.at("spec.policyTypes").mustHoldAtMost(2);
  networkPolicyRules(policy)
    .at("from[]|to[].ipBlock.except[]")
    .filter((range) => {
      const outer = range.parent!.parent!.get("cidr").text;
      return isCidrRange(outer) && isCidrRange(range.text) && !isStrictlyWithin(range.text, outer);
    })
    .reject("is no smaller range within cidr", "remove it, or widen cidr");
}

function checkAllocations(object: Fields): void {
  const spec = object.at("spec");
  const lists = spec.at("podCIDRs|cidrs");
  checkOnePerFamily(lists);
  spec.at("podCIDR|podCIDRs[]|cidrs[]").mustBe(Syntax.CidrRange);
  object.inKind("ServiceCIDR").mustHave("spec.cidrs");
  spec
    .at("cidrs[]")
    .mustSatisfy(
      (range) => isCanonical(range) && !hasHostBits(range),
      "is not a plain network",
      "write it like 10.96.0.0/16",
    );

  const address = object.inKind("IPAddress");
  address.at("metadata.name").mustBe(Syntax.Address);
  address.at("metadata.name").mustSatisfy(isCanonical, "is not canonical", CANONICAL_HELP);
  address.mustHave("spec");
  spec.at("parentRef.group").mustBe(Syntax.DnsSubdomain);
  spec.at("parentRef.resource|name|namespace").mustBe(Syntax.PathSegment);
}

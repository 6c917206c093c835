/**
 * Finds IP addresses and ranges that are not well formed.
 *
 * These fields take no host names. A range has a prefix length, even for one address, and a
 * NetworkPolicy's peer is either a range or a selection of pods.
 *
 * @severity error
 * @kinds any
 * @scope unvalidated
 * @mend Write an address as `192.0.2.1`, and a range as `192.0.2.1/32`. To reach a host by name, use a
 * Service of the type ExternalName.
 * @exempt When the address is a placeholder that your pipeline fills in.
 */

import { networkPolicyRules } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const service = object.inKind("Service").at("spec");
  const endpoints = object.inKind("Endpoints").at("subsets[]");
  endpoints.mustHaveAny("addresses|notReadyAddresses");
  const hosts = endpoints.at("addresses[]|notReadyAddresses[]").and(object.pods.at("hostAliases[]"));
  hosts.mustHave("ip");
  service
    .at("clusterIP|clusterIPs[]")
    .filter((address) => !address.is("None"))
    .and(service.at("externalIPs[]"))
    .and(hosts.at("ip"))
    .and(object.pods.at("dnsConfig.nameservers[]"))
    .mustBe(Syntax.Address);

  const peers = networkPolicyRules(object).at("from[]|to[]");
  peers.mustHaveAny("podSelector|namespaceSelector|ipBlock");
  peers
    .where("ipBlock", "set")
    .at("podSelector|namespaceSelector")
    .reject("cannot go with ipBlock", "make it a peer of its own");
  peers.at("ipBlock").mustHave("cidr");
  peers.at("ipBlock.cidr|except[]").and(service.at("loadBalancerSourceRanges[]")).mustBe(Syntax.CidrRange);
}

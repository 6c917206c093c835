/**
 * Finds Services with no ports, or with ports that cannot be told apart.
 *
 * Only a headless or ExternalName Service may go without ports. Where there are several, each needs a
 * name of its own, and no two may share a number and protocol.
 *
 * @severity error
 * @kinds Service
 * @scope unvalidated
 * @mend List the ports, and give each a different lower-case name.
 * @exempt For a patch that is merged into a whole Service before it is applied.
 */

import { protocolOf } from "../../rule-helpers/ports";
import { isHeadless } from "../../rule-helpers/services";
import { Fields, isUnset } from "../../rule-helpers/validity/fields";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = resource.spec;
  const ports = spec.get("ports");
  if (isUnset(ports) && !isHeadless(resource) && !spec.get("type").is("ExternalName")) object.lacks(ports);

  const each = object.at("spec.ports[]");
  each.mustHave(ports.size > 1 ? "port name" : "port");
  each.at("name").mustBe(Syntax.DnsLabel);
  each.at("appProtocol").mustBe(Syntax.LabelKey);
  object.mustNotRepeat("spec.ports[].name");
  object.mustNotRepeat("spec.ports[].port", protocolOf);
  object.mustNotRepeat("spec.ports[].nodePort", protocolOf);
}

/**
 * Finds Ingresses that route nothing, or have a host, path or backend that the API server rejects.
 *
 * An Ingress needs rules or a default backend. A host is a DNS name, with no port, and not an IP
 * address. A path starts with `/`. A backend names its Service's port by name or by number, not both.
 *
 * @severity error
 * @kinds networking.k8s.io/Ingress
 * @scope unvalidated
 * @mend Remove the scheme and port from the host, start the path with `/`, and keep one of `port.name`
 * and `port.number`.
 * @exempt When a patch completes the Ingress later.
 */
import { isIpAddress } from "../../kubernetes/ip-ranges";
import { hasVariable } from "../../kubernetes/substitution";
import { ingressBackends, ingressSpec } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { checkObjectReferences } from "../../rule-helpers/validity/references";
import { Syntax, stepsBack } from "../../rule-helpers/validity/syntax";
import { Node, Report, Resource } from "../../sdk";

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const spec = ingressSpec(object);
  spec.mustHaveAny("rules|defaultBackend");
  checkClass(resource, spec);
  const hosts = spec.at("rules[].host");
  hosts.and(spec.at("tls[].hosts[]")).mustBe(Syntax.Host);
  hosts
    .filter((host) => isIpAddress(host.text) && !host.text.includes(":"))
    .reject("is an IP address", "use a DNS name, or leave the host out");

  spec.at("rules[].http").mustHave("paths");
  const paths = spec.at("rules[].http.paths[]");
  paths.mustHave("pathType backend");
  paths.at("path").mustBe(Syntax.AbsolutePath);
  const literal = paths.where("pathType", "Exact Prefix");
  literal.mustHave("path");
  literal.at("path").filter(isUnclean).reject("holds //, %2F or a segment of dots", "write the path in its plain form");

  const backends = ingressBackends(spec);
  backends.mustHaveExactlyOne("service|resource");
  checkObjectReferences(backends.at("resource"));
  backends.at("service").mustHave("name port");
  const ports = backends.at("service.port");
  ports.mustHaveAny("name|number");
  // A number of 0 counts as none.
  ports.filter((port) => port.get("number").number != 0).mustHaveAtMostOne("name|number");
  ports.where("name", "unset").where("number", "0").at("number").mustBeWithin(1);
}

function checkClass(ingress: Resource, spec: Fields): void {
  const name = ingress.spec.get("ingressClassName").text;
  const annotation = ingress.annotations.get("kubernetes.io/ingress.class");
  if (spec.nodes.length == 0 || name == "" || !annotation.isString() || annotation.text == name) return;
  const couldBeMended = hasVariable(name) || hasVariable(annotation.text);
  spec.fault(annotation, "differs from ingressClassName", "remove the annotation", couldBeMended);
}

function isUnclean(node: Node): bool {
  const path = node.text;
  if (!path.startsWith("/")) return false;
  return (
    path.includes("//") || path.includes("%2f") || path.includes("%2F") || stepsBack(path) || `${path}/`.includes("/./")
  );
}

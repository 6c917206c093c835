/**
 * Finds claims, classes and slices of devices that the API server rejects.
 *
 * These are the kinds of dynamic resource allocation. A request is either `exactly` one thing or the
 * `firstAvailable` of several, a constraint names requests of its claim, and a selector is CEL about
 * `device` that gives true or false.
 *
 * @severity error
 * @kinds resource.k8s.io/v1/ResourceClaim resource.k8s.io/v1/ResourceClaimTemplate
 * resource.k8s.io/v1/DeviceClass resource.k8s.io/v1/ResourceSlice
 * @scope files
 * @scope unvalidated
 * @mend Change the field as the finding says.
 * @exempt When a patch completes the object later.
 */

import { JsonWriter } from "../../document/json-writer";
import { isDnsSubdomain } from "../../kubernetes/label-syntax";
import { checkExpressionsAgainst } from "../../rule-helpers/validity/expressions";
import { Fields } from "../../rule-helpers/validity/fields";
import { hasSyntax, isIdentifier, Syntax } from "../../rule-helpers/validity/syntax";
import { checkClaimMetadata } from "../../rule-helpers/validity/template-metadata";
import { isOneOf, Node, naturalNumber, Report, Resource } from "../../sdk";

const MOST_ITEMS = 32;
const MOST_BYTES = 10240;
const NAME_HELP = "write it like example.com/model, with at most 32 letters, digits and _ after the domain";

export function check(resource: Resource, report: Report): void {
  // The versions before these have another shape.
  if (!isOneOf(resource.apiVersion, "resource.k8s.io/v1 resource.k8s.io/v1beta2")) return;
  const spec = Fields.of(resource, report).at("spec");
  if (resource.kind == "ResourceSlice") {
    checkSlice(spec);
  } else if (resource.kind == "DeviceClass") {
    checkSelectors(spec);
    checkConfigurations(spec);
  } else {
    checkClaimMetadata(spec.at("metadata"));
    checkClaim((resource.kind == "ResourceClaim" ? spec : spec.at("spec")).at("devices"));
  }
}

function checkClaim(devices: Fields): void {
  devices.at("requests|constraints").mustHoldAtMost(MOST_ITEMS);
  devices.mustNotRepeat("requests[].name");
  const requests = devices.at("requests[]");
  requests.mustHaveExactlyOne("exactly|firstAvailable");
  requests.at("firstAvailable").mustHoldAtMost(8);
  requests.mustNotRepeat("firstAvailable[].name");
  requests.and(requests.at("firstAvailable[]")).at("name").mustBe(Syntax.DnsLabel);

  const wishes = requests.at("exactly|firstAvailable[]");
  wishes.at("deviceClassName").mustBe(Syntax.DnsSubdomain);
  wishes.at("allocationMode").mustBeOneOf("ExactCount All");
  wishes.where("allocationMode", "unset ExactCount").at("count").mustBeAtLeast(0);
  wishes
    .where("allocationMode", "All")
    .at("count")
    .filter((count) => count.number != 0)
    .needs("the allocationMode ExactCount");
  checkSelectors(wishes);
  checkConfigurations(devices);

  const names = requests.at("name").texts;
  const choices = requests.at("firstAvailable[]").nodes;
  for (let i = 0; i < choices.length; i++)
    names.add(`${choices[i].parent!.parent!.get("name").text}/${choices[i].get("name").text}`);
  const users = devices.at("constraints[]|config[]");
  users.mustNotRepeat("requests[]");
  users.at("requests[]").mustBeAmong(names, "request of the claim");
  const constraints = devices.at("constraints[]");
  constraints.mustHaveAny("matchAttribute|distinctAttribute");
  constraints
    .at("matchAttribute|distinctAttribute")
    .mustSatisfy((name) => name.includes("/") && isAttributeName(name), "is no attribute with a domain", NAME_HELP);
}

function isAttributeName(name: string): bool {
  const slash = name.indexOf("/");
  const own = name.substring(slash + 1);
  return own.length <= 32 && isIdentifier(own) && (slash < 0 || hasSyntax(name.substring(0, slash), Syntax.DriverName));
}

function checkSelectors(owners: Fields): void {
  owners.at("selectors").mustHoldAtMost(MOST_ITEMS);
  owners.at("selectors[]").mustHave("cel");
  const expressions = owners.at("selectors[].cel.expression");
  expressions.mustHoldAtMost(MOST_BYTES);
  checkExpressionsAgainst(expressions, "device cel", "bool dyn");
}

function checkConfigurations(owners: Fields): void {
  owners.at("config").mustHoldAtMost(MOST_ITEMS);
  owners.at("config[]").mustHave("opaque");
  owners.at("config[].opaque.driver").mustBe(Syntax.DriverName);
  const parameters = owners.at("config[].opaque.parameters").nodes;
  for (let i = 0; i < parameters.length; i++) {
    if (!parameters[i].isMap()) owners.faultUnshown(parameters[i], "is no map", "write the driver's settings as a map");
    else if (sizeOf(parameters[i]) > MOST_BYTES)
      owners.faultUnshown(parameters[i], "takes more than 10 KiB", "shorten it");
  }
}

function sizeOf(node: Node): i32 {
  return new JsonWriter().node(node).bytes.length;
}

function checkSlice(spec: Fields): void {
  spec.at("driver").mustBe(Syntax.DriverName);
  spec.at("pool.name").mustSatisfy(isPoolName, "is no name of a pool", "use DNS names, separated by /");
  spec.at("pool.resourceSliceCount").mustBeAtLeast(1);
  spec.at("pool.generation").mustBeAtLeast(0);
  spec.mustHaveExactlyOne("nodeName|nodeSelector|allNodes|perDeviceNodeSelection");
  spec.at("nodeName").mustBe(Syntax.DnsSubdomain);
  spec
    .at("allNodes")
    .filter((setting) => setting.isFalse())
    .reject("may only be true", "remove it");
  spec.at("nodeSelector.nodeSelectorTerms").mustHoldAtMost(1);
  spec.at("devices").mustHoldAtMost(128);
  spec.mustNotRepeat("devices[].name");

  const devices = spec.at("devices[]");
  devices.at("name").mustBe(Syntax.DnsLabel);
  devices
    .filter((device) => device.get("attributes").size + device.get("capacity").size > MOST_ITEMS)
    .reject("has more than 32 attributes and capacities", "remove some");
  devices.at("attributes|capacity").keys.mustSatisfy(isAttributeName, "is no name of an attribute", NAME_HELP);
  devices
    .at("attributes.*")
    .filter((value) => value.size == 0)
    .reject("has no value", "add bool, int, string or version");
  devices.at("attributes.*").mustHaveAtMostOne("bool|int|string|version");
  devices.at("attributes.*.string|version").mustHoldAtMost(64);
  devices.at("attributes.*.version").mustSatisfy(isVersion, "is no semantic version", "write it like 1.2.3");
}

function isPoolName(name: string): bool {
  return name.length <= 253 && name.split("/").every((part) => isDnsSubdomain(part));
}

function isVersion(text: string): bool {
  const numbers = `${text} `.replaceAll("+", "-").split("-")[0].trimEnd().split(".");
  return (
    numbers.length == 3 &&
    numbers.every((number) => naturalNumber(number) >= 0 && (number == "0" || !number.startsWith("0")))
  );
}

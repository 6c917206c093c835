/** This file checks what webhooks, admission policies and the conversion of CRDs have in common. */
import { isDnsSubdomain } from "../../kubernetes/label-syntax";
import { hasVariable } from "../../kubernetes/substitution";
import { lowerCase, Node, naturalNumber } from "../../sdk";
import { checkExpressionsAgainst } from "./expressions";
import { Fields } from "./fields";
import { holdsAnyOf, Syntax } from "./syntax";

export function checkClientConfigs(configs: Fields): void {
  configs.mustHaveExactlyOne("url|service");
  const urls = configs.at("url").nodes;
  for (let i = 0; i < urls.length; i++) {
    // A URL may hold a password or a token.
    const fault = urls[i].text != "" ? faultOfUrl(urls[i].text) : "";
    if (fault != "") configs.faultUnshown(urls[i], fault, "write it like https://host/path", hasVariable(urls[i].text));
  }
  const services = configs.at("service");
  services.mustHave("name namespace");
  services.at("port").mustBeWithin(1, 65535);
  services.at("path").mustSatisfy(isServicePath, "is no path of DNS names", "write it like /validate/pods");
}

function faultOfUrl(url: string): string {
  if (!lowerCase(url).startsWith("https://")) return "does not start with https://";
  const query = url.split("#")[0].indexOf("?");
  if (query >= 0 && query < url.split("#")[0].length - 1) return "has a query";
  if (url.slice(0, -1).includes("#")) return "has a fragment";
  const host = url.split("/")[2].split("?")[0].split("#")[0];
  if (host.includes("@")) return "has a user";
  const port = host.includes(":", host.indexOf("]")) ? host.substring(host.lastIndexOf(":") + 1) : "";
  return host == "" || holdsAnyOf(host, " \\^`{|}") || (port != "" && naturalNumber(port) < 0)
    ? "has no valid host"
    : "";
}

function isServicePath(path: string): bool {
  if (path == "" || path == "/") return true;
  const steps = path.slice(1, path.endsWith("/") ? -1 : path.length).split("/");
  return path.startsWith("/") && path != "//" && steps.every((step) => isDnsSubdomain(step));
}

export function checkReviewVersions(lists: Fields): void {
  lists.repeatsBy((version) => version.scalar).reject("is listed already", "remove it");
  for (let i = 0; i < lists.nodes.length; i++) {
    const list = lists.nodes[i];
    if (!list.isList() || list.size == 0) continue;
    if (list.includes("v1") || list.includes("v1beta1")) lists.over(list.items()).mustBe(Syntax.LetterFirstLabel);
    else lists.fault(list, "has neither v1 nor v1beta1", "add v1", hasVariable(list.strings().join("")));
  }
}

/** In such a list, `*` stands alone. */
export function checkWildcards(lists: Fields): void {
  lists.filter((list) => list.size > 1 && list.includes("*")).reject('has "*" beside other items', 'keep only "*"');
}

/** This checks the rules that say which requests are sent to a webhook or a policy. */
export function checkRequestRules(rules: Fields): void {
  rules.mustHave("operations apiGroups apiVersions resources");
  checkWildcards(rules.at("operations|apiGroups|apiVersions"));
  rules.at("apiVersions[]|resources[]").mustNotBeEmpty();
  rules.at("resources").filter(hasCoveredResource).reject("has items that its wildcard covers", "remove those items");
  rules.at("resourceNames[]").mustBe(Syntax.PathSegment);
  rules.mustNotRepeat("resourceNames[]");
}

/** The server looks only at the wildcards before a subresource, and only at the last resource that has none. */
function hasCoveredResource(list: Node): bool {
  const resources = list.strings();
  const seen = new Set<string>();
  let last = "*";
  for (let i = 0; i < resources.length; i++) {
    const resource = resources[i];
    const slash = resource.indexOf("/");
    if (slash < 0) last = resource != "" ? resource : last;
    else if (seen.has(`${resource.substring(0, slash)}/*`) || seen.has(`*${resource.substring(slash)}`)) return true;
    seen.add(resource);
  }
  return (seen.has("*/*") && resources.length > 1) || (seen.has("*") && last != "*");
}

/** These are the variables of every expression about a request. */
export const REQUEST_VARIABLES = "object oldObject request namespaceObject";

/** `variables` are the names that the conditions may read. */
export function checkMatchConditions(owners: Fields, variables: string): void {
  owners.at("matchConditions").mustHoldAtMost(64);
  owners.mustNotRepeat("matchConditions[].name");
  owners.at("matchConditions[].name").mustBe(Syntax.LabelKey);
  checkExpressionsAgainst(owners.at("matchConditions[].expression"), variables, "bool");
}

/** This file checks the rarer parts of affinities and spread constraints. */
import { Node, Pod } from "../../../sdk";
import { podAffinityTerms } from "../field-paths";
import { Fields } from "../fields";
import { Syntax } from "../syntax";

export function checkNodeSelectorTerms(terms: Fields): void {
  terms.at("matchExpressions[]").where("operator", "Gt Lt").at("values").mustHoldAtMost(1);
  const fields = terms.at("matchFields[]");
  fields.at("key").mustBeOneOf("metadata.name");
  fields.where("operator", "Exists DoesNotExist Gt Lt").at("operator").mustBeOneOf("In NotIn");
  const comparing = fields.where("operator", "In NotIn");
  comparing.mustHave("values");
  comparing.at("values").mustHoldAtMost(1);
  comparing.at("values[]").mustBe(Syntax.DnsSubdomain);
}

export function checkLabelKeys(pod: Pod, spec: Fields): void {
  const terms = podAffinityTerms(spec).since(31).and(spec.since(27).at("topologySpreadConstraints[]"));
  terms.at("matchLabelKeys[]|mismatchLabelKeys[]").mustBe(Syntax.LabelKey);
  terms.where("labelSelector", "unset").at("matchLabelKeys|mismatchLabelKeys").needs("a labelSelector");
  for (let i = 0; i < terms.nodes.length; i++) {
    if (terms.nodes[i].has("matchLabelKeys")) checkOverlaps(terms.nodes[i], pod, spec);
  }
}

function checkOverlaps(term: Node, pod: Pod, object: Fields): void {
  const selector = term.get("labelSelector");
  const uses = new Map<string, i32>();
  const used = object
    .only(selector)
    .at("matchLabels")
    .keys.and(object.only(selector).at("matchExpressions[].key")).nodes;
  for (let i = 0; i < used.length; i++) uses.set(used[i].text, uses.has(used[i].text) ? 2 : 1);
  const mismatched = object.only(term).at("mismatchLabelKeys[]").texts;
  const isNeverMerged = object.minor < 34 && term.has("maxSkew");
  const keys = term.get("matchLabelKeys").items();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i].text;
    // The server adds the key to a Pod's selector if the Pod has such a label, and then refuses a key that is there twice.
    const isAdded = isNeverMerged || (pod.resource.is("", "Pod") && pod.labels.has(key));
    if (mismatched.has(key)) object.fault(keys[i], "is in mismatchLabelKeys too", "keep one of them");
    else if (uses.has(key) && (isAdded || uses.get(key) > 1))
      object.fault(keys[i], "is in labelSelector too", "keep one of them");
  }
}

/** This file checks huge pages, claims of devices, resizing, and a pod's own resources. */
import { Node, Pod, Quantity, select } from "../../../sdk";
import { checkOverhead, peakOf, shownAmount, thousandthsOf } from "../amounts";
import { Fields } from "../fields";
import { Syntax } from "../syntax";

const HUGE_PAGES = "hugepages-";

export function checkResources(pod: Pod, spec: Fields, containers: Fields): void {
  const own = spec.since(34).at("resources");
  const resources = containers.at("resources").and(own);
  const pages = resources.at("limits|requests.*").filter((amount) => amount.key.startsWith(HUGE_PAGES));
  pages.filter(isPartOfPage).reject("is no whole number of pages", "ask for a multiple of the size in the name");
  // An operator may supply them, and so may the containers of a Pod for the pod as a whole.
  if (pages.nodes.length > 0 && pod.resource.isBuiltIn()) {
    (pod.resource.kind == "Pod" ? containers.at("resources") : resources)
      .filter((lists) => select(lists, "limits|requests.cpu|memory").length == 0)
      .at("limits|requests.*")
      .filter((amount) => amount.key.startsWith(HUGE_PAGES))
      .needs("a request or limit for cpu or memory");
  }
  checkOverhead(spec.at("overhead"));
  spec
    .inKind("Pod")
    .where("runtimeClassName", "unset")
    .at("overhead")
    .filter((list) => list.size > 0)
    .needs("a runtimeClassName");

  const resizing = containers.since(33);
  resizing.mustNotRepeat("resizePolicy[].resourceName");
  if (pod.spec.get("restartPolicy").is("Never")) {
    const restarting = resizing.at("resizePolicy[]").where("restartPolicy", "RestartContainer");
    restarting.at("restartPolicy").needs("a pod whose restartPolicy is not Never");
  }
  checkClaims(spec.since(34), containers.since(34));
  own.at("claims").reject("only a container may have", "move it into the container");
  if (own.nodes.length > 0) checkOwnResources(pod, spec);
}

function isPartOfPage(amount: Node): bool {
  const size = Quantity.parse(amount.key.substring(HUGE_PAGES.length));
  const quantity = Quantity.of(amount);
  if (quantity === null || quantity.sign < 0) return false;
  return size === null || size.sign <= 0 || !size.isWhole() || ceil(quantity.value) % size.value != 0;
}

function checkClaims(spec: Fields, containers: Fields): void {
  const claims = spec.at("resourceClaims[]");
  spec.mustNotRepeat("resourceClaims[].name");
  claims.at("name").mustBe(Syntax.DnsLabel);
  claims.mustHaveExactlyOne("resourceClaimName|resourceClaimTemplateName");
  claims.at("resourceClaimName|resourceClaimTemplateName").mustBe(Syntax.DnsSubdomain);

  const lists = containers.at("resources.claims");
  if (lists.nodes.length == 0) return;
  const uses = containers.at("resources.claims[]");
  uses.at("name").mustBeAmong(claims.at("name").texts, "name in the pod's resourceClaims");
  uses.at("request").mustBe(Syntax.DnsLabel);
  for (let i = 0; i < lists.nodes.length; i++) {
    // A claim without a request stands for all of its requests.
    const items = lists.over(lists.nodes[i].items());
    const whole = items.where("request", "unset").at("name").texts;
    const names = new Set<string>();
    for (let j = 0; j < items.nodes.length; j++) {
      const name = items.nodes[j].get("name");
      const identity = whole.has(name.text) ? name.text : `${name.text}/${items.nodes[j].get("request").text}`;
      if (names.has(identity) && name.text != "") lists.fault(name, "is claimed already", "remove one of them", false);
      names.add(identity);
    }
  }
}

/** The containers must fit in what the pod asks for as a whole. */
function checkOwnResources(pod: Pod, spec: Fields): void {
  const containers = spec.at("initContainers[]|containers[]").nodes;
  const isPod = pod.resource.is("", "Pod");
  const bounds = spec.at("resources.limits|requests.*").nodes;
  for (let i = 0; i < bounds.length; i++) {
    const bound = bounds[i];
    const name = bound.key;
    const isLimit = bound.parent!.key == "limits";
    const amounts: f64[] = [];
    for (let j = 0; j < containers.length; j++) {
      const limit = containers[j].get("resources", "limits", name);
      const request = containers[j].get("resources", "requests", name);
      if (isLimit && containers[j].parent!.key == "containers" && thousandthsOf(limit) > thousandthsOf(bound))
        spec.fault(limit, `is above the pod's limit of ${bound.scalar}`, "lower it, or raise the pod's");
      // Only in a Pod does a limit stand in for a missing request.
      amounts.push(thousandthsOf(isLimit && name.startsWith(HUGE_PAGES) ? limit : isPod ? request.or(limit) : request));
    }
    // A Pod that has a limit and no request gets the sum of its containers' requests.
    const isBound =
      !isLimit || name.startsWith(HUGE_PAGES) || (isPod && !pod.spec.get("resources", "requests").has(name));
    const total = peakOf(containers, amounts);
    if (isBound && total > thousandthsOf(bound))
      spec.fault(bound, `is below the ${shownAmount(total, name)} of its containers`, "raise it, or lower theirs");
  }
}

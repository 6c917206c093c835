import { Severity } from "../../sdk";
import { Change } from "./change";
import { Difference } from "./difference";
import { Value } from "./value";

const WHY = "it cannot change once it is set";

export function checkService(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  change.help = "give the Service a new name, or delete it before the deployment, which gives it a new address";
  const withAddress = "ClusterIP NodePort LoadBalancer";
  if (!old.child("type").is(withAddress) || !spec.child("type").is(withAddress)) return;
  if (old.child("type").is("LoadBalancer") && spec.child("type").is("LoadBalancer")) {
    change.mustKeep("spec.loadBalancerClass", "it cannot change while the type is LoadBalancer");
    if (old.child("externalTrafficPolicy").is("Local") && spec.child("externalTrafficPolicy").is("Local"))
      checkAllocated(change, old.child("healthCheckNodePort"), spec.child("healthCheckNodePort"));
  }
  const oldAddress = addressOf(old);
  const address = addressOf(spec);
  if (checkAllocated(change, oldAddress, address)) return;
  if (oldAddress.is("None")) checkHeadless(change, old, spec);
  else if (!oldAddress.isUnknown) checkFamilies(change, old, spec);
}

/** `clusterIPs` repeats `clusterIP`, and of the two, the one that the manifest writes counts. */
function addressOf(spec: Value): Value {
  const first = spec.at("clusterIPs.0");
  const address = spec.child("clusterIP");
  return address.isAbsent || (address.isDefault && first.node.exists()) ? first : address;
}

/** The server puts back what it has allocated where the new version omits it. This says whether there is a finding. */
function checkAllocated(change: Change, old: Value, value: Value): bool {
  if (!value.isSet) return false;
  if (!old.isAbsent) return change.mustEqual(old, value, WHY);
  // To pin the very value that was allocated is no change.
  const isPinned = !value.is("None");
  const why = isPinned ? "the server refuses any but the one that it has allocated" : "an address has been allocated";
  change.refuseChange(new Difference(old, value), why).atMost(isPinned ? Severity.Warning : Severity.Error);
  return true;
}

function checkHeadless(change: Change, old: Value, spec: Value): void {
  const type = spec.child("type");
  if (!type.is("ClusterIP") && !spec.node.get("clusterIP").is("None")) {
    change.refuse(type.node, "sets", ` to ${type.node.shown}, but a headless Service stays headless`);
    return;
  }
  // Without a selector it got both IP families, and with one, the cluster must have them.
  const policy = old.child("ipFamilyPolicy");
  const hasBoth = change.isLive ? policy.is("RequireDualStack") : policy.isAbsent;
  const selector = spec.child("selector");
  const getsSelector = old.child("selector").isAbsent && selector.items.length > 0;
  if (hasBoth && getsSelector && !spec.child("ipFamilyPolicy").is("SingleStack")) {
    change
      .refuse(selector.node, "adds", ", but keeps both IP families, which only a dual-stack cluster allows then")
      .help("set ipFamilyPolicy: SingleStack too")
      .atMost(Severity.Warning);
  }
}

function checkFamilies(change: Change, old: Value, spec: Value): void {
  const policy = spec.child("ipFamilyPolicy");
  const isSingle = policy.isUnknown || policy.is("SingleStack");
  for (let i = 0; i < 2; i++) {
    const key = i == 0 ? "clusterIPs" : "ipFamilies";
    const olds = old.child(key).items;
    const items = spec.child(key).items;
    for (let j = 0; j < min(olds.length, items.length); j++) {
      if (change.mustEqual(olds[j], items[j], WHY)) return;
    }
    if (isSingle || items.length == 0 || items.length >= olds.length) continue;
    change
      .refuseChange(new Difference(old.child(key), spec.child(key)), "the Service stays dual-stack")
      .help("set ipFamilyPolicy: SingleStack too");
    return;
  }
  // The primary family is the cluster's, which is IPv4 in most.
  const family = spec.at("ipFamilies.0");
  if (old.child("ipFamilies").isAbsent && family.is("IPv6") && !addressOf(old).text.includes(":")) {
    change
      .refuseChange(new Difference(old.at("ipFamilies.0"), family), "it keeps the family that it got first")
      .atMost(Severity.Warning);
  }
}

/**
 * Finds workloads whose name is too long for what their controller makes from it.
 *
 * The API server stores the workload, and then refuses its pods. A StatefulSet labels them with its name
 * and a hash of up to 10 characters. The pods of an indexed CronJob have host names with a time and an
 * index. With `setHostnameAsFQDN`, the kubelet needs the whole name to fit in 64 characters.
 *
 * @severity error
 * @kinds workloads
 * @scope files
 * @yields-to name-invalid
 * @mend Shorten the name. In a chart, cut it to 52 characters rather than to 63.
 * @exempt For a full host name, when your cluster's domain is shorter than `cluster.local`.
 */
import { isDnsLabel, isDnsSubdomain } from "../../kubernetes/label-syntax";
import { jobSpecs } from "../../rule-helpers/validity/field-paths";
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource, Severity } from "../../sdk";

const LONGEST_STATEFUL_SET = 52;
const LONGEST_HOST_NAME = 64;
/** A CronJob names a Job by the minutes since 1970. */
const MINUTES = "30000000";

export function check(resource: Resource, report: Report): void {
  const name = resource.metadata.get("name");
  if (!resource.isBuiltIn() || !isDnsSubdomain(name.text)) return;
  const object = Fields.of(resource, report);
  if (resource.kind == "StatefulSet" && name.text.length > LONGEST_STATEFUL_SET)
    object.fault(name, "is too long for the label controller-revision-hash of its pods", "use at most 52 characters");

  const indexed = jobSpecs(object.inKind("CronJob")).where("completionMode", "Indexed").at("completions").nodes;
  if (
    indexed.length > 0 &&
    indexed[0].number >= 1 &&
    !isDnsLabel(`${name.text}-${MINUTES}-${indexed[0].integerOr(1) - 1}`)
  )
    object.fault(name, "is no host name with a time and an index after it", "shorten it, and leave out dots");

  const settings = object.pods.where("setHostnameAsFQDN", "true").where("hostNetwork", "unset false").nodes;
  if (settings.length == 0) return;
  const isSet = resource.kind == "StatefulSet";
  const subdomain = (isSet ? resource.spec.get("serviceName") : settings[0].get("subdomain")).text;
  // Other controllers add to the name too, so this is the least that it can be.
  const host = isSet ? `${name.text}-0` : settings[0].get("hostname").or(name).text;
  const length = `${host}.${subdomain}.${resource.namespace}.svc.cluster.local`.length;
  if (subdomain == "" || length <= LONGEST_HOST_NAME) return;
  object
    .fault(
      settings[0].get("setHostnameAsFQDN"),
      `makes a host name of ${length} characters or more`,
      "shorten the names to fit in 64",
    )
    .atMost(Severity.Warning);
}

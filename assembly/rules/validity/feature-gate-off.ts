/**
 * Finds pods that the target's API server rejects unless a feature gate is turned on.
 *
 * The field is in the schema, but the feature is still off by default in the version that the setting
 * `kubernetesVersion` names. Fields that the server only drops are not reported.
 *
 * @severity error
 * @kinds workloads
 * @scope files
 * @scope unvalidated
 * @mend Do without the field, or set `kubernetesVersion` if the cluster is newer.
 * @exempt When your cluster turns the gate on.
 */
import { Fields } from "../../rule-helpers/validity/fields";
import { Report, Resource } from "../../sdk";

/** No later server has been tested. */
const LAST_KNOWN = 34;

export function check(resource: Resource, report: Report): void {
  if (report.kubernetesMinor > LAST_KNOWN) return;
  const object = Fields.of(resource, report);
  const pods = object.pods;
  needGate(object.containers.since(34).at("env[].valueFrom.fileKeyRef"), "EnvFiles");
  const contexts = pods.since(33).at("securityContext");
  needGate(contexts.where("seLinuxChangePolicy", "MountOption").at("seLinuxChangePolicy"), "SELinuxMount");
}

function needGate(fields: Fields, gate: string): void {
  if (fields.nodes.length > 0)
    fields.reject(
      `needs the feature gate ${gate}`,
      "do without it, or turn this rule off if the cluster has the gate on",
    );
}

/**
 * Finds NATS chart values that `merge` puts at the wrong level of an object.
 *
 * The chart lays `merge` over the root of the object, not over its `spec`. So
 * `statefulSet.merge.persistentVolumeClaimRetentionPolicy` renders without complaint into a field that no
 * StatefulSet has, and the apply either fails or drops the setting. A container is the other way round: it
 * has no `spec`. In a part that these values leave turned off, the finding is a warning.
 *
 * The rule reads the inline values of a HelmRelease or Argo CD source whose chart is named `nats`. It
 * cannot see `valuesFrom`, value files, or the chart behind a `chartRef`. In Argo CD's `values` text it
 * follows anchors, but it passes over a text that has tags, is no valid YAML, or has a hundred or more
 * anchors, aliases and merge keys. Where the chart is rendered, `schema-violation` finds what this rule cannot see.
 *
 * @severity error
 * @kinds helm.toolkit.fluxcd.io/HelmRelease argoproj.io/Application argoproj.io/ApplicationSet
 * @fix unsafe The setting takes effect, and may restart the servers or change what happens to their
 * volumes.
 * @checked-against The NATS chart 2.14.2, at commit 957650f
 * @mend Move the key under `merge.spec`, or labels and annotations under `merge.metadata`. For a
 * container, move what is under `merge.spec` up into `merge`.
 * @exempt When the part's `patch` moves the key afterwards, or your chart named `nats` is another one.
 */
import { isNatsTemplate, isOneOf, NatsValues, Node, Patch, Report, Severity, spell } from "../../sdk";

// The usual fields of each spec. They only decide whether it is certain where a key belongs.
const WORKLOAD = "replicas template minReadySeconds revisionHistoryLimit";
const STATEFUL_SET =
  "persistentVolumeClaimRetentionPolicy podManagementPolicy updateStrategy volumeClaimTemplates ordinals";
const POD =
  "affinity nodeSelector tolerations topologySpreadConstraints priorityClassName runtimeClassName securityContext serviceAccountName automountServiceAccountToken terminationGracePeriodSeconds hostNetwork dnsPolicy dnsConfig imagePullSecrets initContainers";
const SERVICE =
  "type externalTrafficPolicy internalTrafficPolicy loadBalancerClass loadBalancerIP loadBalancerSourceRanges sessionAffinity ipFamilies ipFamilyPolicy publishNotReadyAddresses";
const CLAIM = "accessModes resources storageClassName volumeMode";

export function check(values: NatsValues, report: Report): void {
  checkObject(values, "statefulSet", "StatefulSet", `${WORKLOAD} ${STATEFUL_SET}`, report);
  checkObject(values, "podTemplate", "pod template", POD, report);
  checkObject(values, "service", "Service", SERVICE, report);
  checkObject(values, "headlessService", "Service", SERVICE, report);
  checkObject(
    values,
    "podDisruptionBudget",
    "PodDisruptionBudget",
    "maxUnavailable unhealthyPodEvictionPolicy",
    report,
  );
  checkObject(values, "natsBox.deployment", "Deployment", `${WORKLOAD} strategy`, report);
  checkObject(values, "natsBox.podTemplate", "pod template", POD, report);
  checkObject(values, "promExporter.podMonitor", "PodMonitor", "podMetricsEndpoints jobLabel podTargetLabels", report);
  checkObject(values, "config.websocket.ingress", "Ingress", "ingressClassName rules tls", report);
  checkObject(values, "config.jetstream.fileStore.pvc", "volume claim", CLAIM, report);
  checkObject(values, "config.resolver.pvc", "volume claim", CLAIM, report);
  const containers = ["container", "reloader", "promExporter", "natsBox.container"];
  for (let i = 0; i < containers.length; i++) checkContainer(values, containers[i], report);
}

function checkObject(values: NatsValues, part: string, noun: string, specFields: string, report: Report): void {
  const merge = values.get(part).get("merge");
  const entries = merge.entries();
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    const key = entry.key;
    if (!entry.exists() || isNatsTemplate(entry) || isOneOf(key, "apiVersion kind metadata spec status")) continue;
    const home = isOneOf(key, "labels annotations") ? "metadata" : isOneOf(key, specFields) ? "spec" : "";
    const finding = report
      .add(
        values.placeOf(entry),
        `${part}.merge.${spell(key)} lands at the root of the ${noun}, which has no such field`,
      )
      .help(
        home != ""
          ? `move it to ${part}.merge.${home}.${key}`
          : `write it at its full path in the ${noun}, below ${part}.merge.spec or ${part}.merge.metadata`,
      )
      .identifiedBy(`${part}.merge.${spell(key)}`);
    if (!values.enables(part)) finding.atMost(Severity.Warning);
    if (home != "" && !values.isText() && hasRoomFor(merge.get(home), key)) {
      finding.unsafeFix(Patch.move(entry, merge.get(home, key)));
    }
  }
}

function hasRoomFor(map: Node, key: string): bool {
  return !map.exists() || (map.isMap() && !map.has(key) && !map.has("$tplYaml") && !map.has("$tplYamlSpread"));
}

function checkContainer(values: NatsValues, part: string, report: Report): void {
  const spec = values.get(part).get("merge", "spec");
  if (!spec.exists()) return;
  const finding = report
    .add(values.placeOf(spec), `${part}.merge.spec lands in a container, which has no spec`)
    .help(`move its fields up into ${part}.merge`)
    .identifiedBy(`${part}.merge.spec`);
  if (!values.enables(part)) finding.atMost(Severity.Warning);
}

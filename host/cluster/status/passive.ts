/** Lists the kinds that only configure something else. Their CRDs may declare a status that nothing has to write. */

import { qualifiedKind } from "../../util/api-version.ts";
import { valueAt } from "../../util/values.ts";
import type { LiveObject } from "../client/client.ts";

const PASSIVE = [
  /^monitoring\.coreos\.com\/(ServiceMonitor|PodMonitor|Probe|PrometheusRule|ScrapeConfig|AlertmanagerConfig)$/,
  /^(networking|security|telemetry|extensions)\.istio\.io\//,
  /^argoproj\.io\/(AppProject|CronWorkflow)$/,
  /^cilium\.io\/Cilium(Clusterwide)?NetworkPolicy$/,
  /^metallb\.io\//,
  /^keda\.sh\/(Cluster)?TriggerAuthentication$/,
  /^opentelemetry\.io\/Instrumentation$/,
  /^gateway\.envoyproxy\.io\/EnvoyProxy$/,
  /^configuration\.konghq\.com\/Kong(Cluster)?Plugin$/,
  /^(cloud\.google\.com\/BackendConfig|networking\.gke\.io\/FrontendConfig)$/,
  /^postgresql\.cnpg\.io\/ScheduledBackup$/,
  // Crossplane's providers each have their own group.
  /\/(Cluster)?ProviderConfig$/,
  /Template$/,
];

/** Kubernetes' own kinds are all known, so one that has no check has no health. */
const BUILT_IN =
  /^((apps|autoscaling|batch|policy|(admissionregistration|certificates|flowcontrol\.apiserver|internal\.apiserver|networking|resource|storage|storagemigration)\.k8s\.io)\/)?\w+$/;

/** Such an object is fine without a status. What its status does say still counts. */
export function isPassive(object: LiveObject): boolean {
  const kind = qualifiedKind(object);
  return BUILT_IN.test(kind) || PASSIVE.some((pattern) => pattern.test(kind));
}

/** Nothing runs for an OCI HelmRepository of Flux or for a collector that is a sidecar, whatever their status says. */
export function isStatic(object: LiveObject): boolean {
  const kind = qualifiedKind(object);
  if (kind === "source.toolkit.fluxcd.io/HelmRepository") return valueAt(object, "spec.type") === "oci";
  return kind === "opentelemetry.io/OpenTelemetryCollector" && valueAt(object, "spec.mode") === "sidecar";
}

/** This file adds what OpenAPI leaves unsaid. The server still has to confirm each enum and required field. */

/**
 * The server at hand does not take these values yet. Each has the minor that adds it. The published definitions do not
 * show them, so compare the constants of the Go module k8s.io/api between releases.
 */
export const LATER_VALUES: Record<string, string[]> = {
  "apps.v1.StatefulSetUpdateStrategy.type": ["Recreate@37"],
  "core.v1.Toleration.operator": ["Gt@35", "Lt@35"],
  "resource.v1.DeviceTaint.effect": ["None@35"],
  "resource.v1.DeviceToleration.effect": ["None@35"],
};

export const LATER_VALUES_THROUGH = 37;

export const UNDECLARED_ENUMS: Record<string, string[]> = {
  "admissionregistration.v1.MutatingWebhook.reinvocationPolicy": ["IfNeeded", "Never"],
  "admissionregistration.v1.MutatingWebhook.sideEffects": ["None", "NoneOnDryRun"],
  "admissionregistration.v1.NamedRuleWithOperations.scope": ["*", "Cluster", "Namespaced"],
  "admissionregistration.v1.ParamRef.parameterNotFoundAction": ["Allow", "Deny"],
  "admissionregistration.v1.RuleWithOperations.scope": ["*", "Cluster", "Namespaced"],
  "admissionregistration.v1.ValidatingWebhook.sideEffects": ["None", "NoneOnDryRun"],
  "apiextensions.v1.CustomResourceColumnDefinition.type": ["boolean", "date", "integer", "number", "string"],
  "apiextensions.v1.CustomResourceConversion.strategy": ["None", "Webhook"],
  "apiextensions.v1.CustomResourceDefinitionSpec.scope": ["Cluster", "Namespaced"],
  "apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted": ["Delete", "Retain"],
  "apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled": ["Delete", "Retain"],
  "autoscaling.v2.HPAScalingPolicy.type": ["Percent", "Pods"],
  "autoscaling.v2.HPAScalingRules.selectPolicy": ["Disabled", "Max", "Min"],
  "autoscaling.v2.MetricSpec.type": ["ContainerResource", "External", "Object", "Pods", "Resource"],
  "autoscaling.v2.MetricTarget.type": ["AverageValue", "Utilization", "Value"],
  "core.v1.ContainerResizePolicy.resourceName": ["cpu", "memory"],
  "core.v1.ContainerResizePolicy.restartPolicy": ["NotRequired", "RestartContainer"],
  "core.v1.PodOS.name": ["linux", "windows"],
  "core.v1.PodSecurityContext.seLinuxChangePolicy": ["MountOption", "Recursive"],
  "core.v1.VolumeMount.recursiveReadOnly": ["Disabled", "Enabled", "IfPossible"],
  "flowcontrol.v1.FlowDistinguisherMethod.type": ["ByNamespace", "ByUser"],
  "flowcontrol.v1.PriorityLevelConfigurationSpec.type": ["Exempt", "Limited"],
  "flowcontrol.v1.Subject.kind": ["Group", "ServiceAccount", "User"],
  "meta.v1.LabelSelectorRequirement.operator": ["DoesNotExist", "Exists", "In", "NotIn"],
  "networking.v1.IngressClassParametersReference.scope": ["Cluster", "Namespace"],
  "rbac.v1.RoleRef.apiGroup": ["rbac.authorization.k8s.io"],
  "rbac.v1.RoleRef.kind": ["ClusterRole", "Role"],
  "rbac.v1.Subject.kind": ["Group", "ServiceAccount", "User"],
  "storage.v1.CSIDriverSpec.fsGroupPolicy": ["File", "None", "ReadWriteOnceWithFSType"],
  "storage.v1.CSIDriverSpec.volumeLifecycleModes": ["Ephemeral", "Persistent"],
};

export const UNDECLARED_REQUIRED: string[] = [
  ...["DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"].map((kind) => `apps.v1.${kind}.spec`),
  ...["v1", "v2"].map((version) => `autoscaling.${version}.HorizontalPodAutoscaler.spec`),
  ...["CronJob", "Job", "JobTemplateSpec"].map((type) => `batch.v1.${type}.spec`),
  ...["Pod", "PodTemplateSpec", "PersistentVolume", "ReplicationController"].map((type) => `core.v1.${type}.spec`),
  ...["ConfigMapEnvSource", "ConfigMapKeySelector", "ConfigMapProjection", "ConfigMapVolumeSource"].map(
    (type) => `core.v1.${type}.name`,
  ),
  ...["SecretEnvSource", "SecretKeySelector", "SecretProjection"].map((type) => `core.v1.${type}.name`),
  "apiregistration.v1.ServiceReference.name",
  "apiregistration.v1.ServiceReference.namespace",
  "apps.v1.ReplicaSetSpec.template",
  "core.v1.EphemeralVolumeSource.volumeClaimTemplate",
  "core.v1.PersistentVolumeSpec.accessModes",
  "core.v1.PersistentVolumeSpec.capacity",
  "core.v1.PodDNSConfigOption.name",
  "core.v1.ReplicationControllerSpec.template",
  "core.v1.SecretVolumeSource.secretName",
  "networking.v1.IngressClassSpec.controller",
];

/** A trial's object cannot do without these, but a real one can. */
export const CONDITIONALLY_REQUIRED: string[] = ["apiextensions.v1.CustomResourceDefinitionVersion.storage"];

/** The least sample of these types is refused just as their absence is. */
export const VALID_SAMPLES: Record<string, object> = {
  "admissionregistration.v1.WebhookClientConfig": { url: "https://example.com" },
  "core.v1.PersistentVolumeClaimSpec": { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: 1 } } },
  "networking.v1.IngressBackend": { service: { name: "a", port: { number: 1 } } },
};

/** In these places the server's silence says nothing against a claim. */
export const CONFIRMED_DESPITE_SILENCE: RegExp[] = [
  // It refuses the trial's object as a whole there, before it reads the broken field.
  /\.initContainers\.(lifecycle|\w+Probe)\./,
  /^Pod\.spec\.preemptionPolicy$/,
  /^CronJob\.spec\.jobTemplate\.spec\.selector\./,
  // The guest validates only an object's own metadata.
  /^StatefulSet\.spec\.volumeClaimTemplates\.metadata\./,
];

/** This file completes a built-in object as the API server has it when it asks a policy. */
import { hasForm } from "../../schema/scalars";
import { Form } from "../../schema/table";
import { isOneOf, jsonString, lowerCase, Node, parseJson } from "../../sdk";
import { Defaults } from "../immutable/defaults";
import { JOB_LABELS } from "../immutable/jobs";
import { containersOf, Shape, Value } from "../immutable/value";
import { APPARMOR } from "../validity/pods/annotations";
import { mayHave, willHave } from "./unknowns";

/**
 * No check of an update reads these. The outer key is the name of a field, by itself or after its object's kind. Go also
 * writes out some empty structs and zeros.
 */
const CONSTANTS = `{\
"volumeClaimTemplates":{"apiVersion":"v1","kind":"PersistentVolumeClaim"},"tokenRequests":{"audience":""},\
"sleep":{"seconds":0},"iscsi":{"lun":0},"limited":{"nominalConcurrencyShares":30,"lendablePercent":0},\
"pool":{"generation":0},"queuing":{"handSize":8,"queues":64,"queueLengthLimit":50},\
"template jobTemplate volumeClaimTemplate volumeClaimTemplates":{"metadata":{}},\
"containers initContainers ephemeralContainers":{"resources":{}},"resourceFieldRef":{"divisor":"0"},"hostPath":{"type":""},\
"azureDisk":{"readOnly":false},"grpc":{"service":""},"httpHeaders sysctls":{"value":""},"PriorityClass":{"value":0},\
"Deployment.spec":{"replicas":1,"progressDeadlineSeconds":600},"ReplicaSet.spec ReplicationController.spec":{"replicas":1},\
"StatefulSet.spec":{"replicas":1,"serviceName":"","persistentVolumeClaimRetentionPolicy":{}},\
"persistentVolumeClaimRetentionPolicy":{"whenDeleted":"Retain","whenScaled":"Retain"},\
"DaemonSet.updateStrategy":{"type":"RollingUpdate"},"DaemonSet.rollingUpdate":{"maxUnavailable":1,"maxSurge":0},\
"Job.spec":{"suspend":false,"manualSelector":false},\
"CronJob.spec":{"concurrencyPolicy":"Allow","successfulJobsHistoryLimit":3,"failedJobsHistoryLimit":1},\
"Service.spec":{"sessionAffinity":"None"},"clientIP":{"timeoutSeconds":10800},\
"Namespace.spec":{"finalizers":["kubernetes"]},"NetworkPolicy.spec":{"podSelector":{}},\
"PersistentVolume.spec":{"persistentVolumeReclaimPolicy":"Retain"},"HorizontalPodAutoscaler.spec":{"minReplicas":1},\
"CSIDriver.spec":{"podInfoOnMount":false,"storageCapacity":false,"requiresRepublish":false,"seLinuxMount":false},\
"EndpointSlice.ports":{"name":""},"endpoints":{"conditions":{}},"IngressClass.parameters":{"scope":"Cluster"},\
"FlowSchema.spec":{"matchingPrecedence":1000},"CustomResourceDefinition.spec":{"conversion":{}},"conversion":{"strategy":"None"},\
"CustomResourceDefinition.versions":{"served":false,"storage":false},\
"CustomResourceDefinition.service APIService.service MutatingWebhookConfiguration.service \
ValidatingWebhookConfiguration.service":{"port":443},\
"webhooks":{"failurePolicy":"Fail","matchPolicy":"Equivalent","namespaceSelector":{},"objectSelector":{},\
"timeoutSeconds":10,"reinvocationPolicy":"Never"},"rules":{"scope":"*"}}`;

const DEFAULT_TOLERATIONS: StaticArray<string> = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];
const TOKEN_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_VOLUME = `{"name":"kube-api-access-bcdfg","projected":{"sources":[\
{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}},\
{"configMap":{"name":"kube-root-ca.crt","items":[{"key":"ca.crt","path":"ca.crt"}]}},\
{"downwardAPI":{"items":[{"path":"namespace","fieldRef":{"fieldPath":"metadata.namespace"}}]}}]}}`;

/** A policy can tell a zero in these fields from none, although no check of an update does. */
const KEPT_ZEROS = `\
activeDeadlineSeconds allocateLoadBalancerNodePorts allowVolumeExpansion backoffLimit blockOwnerDeletion bool \
controller divisor failedJobsHistoryLimit immutable ingressClassName manualSelector maxFailedIndexes maxSurge \
maxUnavailable minAvailable minReplicas podInfoOnMount priority ready replicas requiresRepublish \
revisionHistoryLimit runtimeClassName seLinuxMount served serving stabilizationWindowSeconds startingDeadlineSeconds \
storage storageCapacity successfulJobsHistoryLimit suspend terminating ttlSecondsAfterFinished \
volumeAttributesClassName`;

/** Call this on a value that has just been read, before any default takes the place of a zero. */
export function restoreZeros(value: Value): void {
  const children = value.items;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (!child.isAbsent) restoreZeros(child);
    else if (child.node.exists() && isOneOf(child.name, KEPT_ZEROS)) child.shape = Shape.Scalar;
  }
}

export class ServerDefaults extends Defaults {
  private readonly further: Node[] = parseJson(CONSTANTS).entries();
  private readonly names: string[] = this.further.map<string>((entry) => entry.key);

  fillIn(value: Value): void {
    if (value.shape == Shape.Struct) {
      // A field that the tables do not know takes no other field's default away.
      value.hasStray = false;
      const inKind = `${this.kind}.${value.name}`;
      for (let i = 0; i < this.further.length; i++) {
        if (!isOneOf(value.name, this.names[i]) && !isOneOf(inKind, this.names[i])) continue;
        for (let entry = this.further[i].firstChild; entry !== null; entry = entry!.next)
          this.fillFrom(value, entry.key, entry);
      }
      if (value.name == this.kind) this.fillObject(value);
      else if (value.name == "volumeClaimTemplates") willHave(value, "status");
    }
    super.fillIn(value);
  }

  /** Unlike a zero that is written, one that is a default stays. */
  protected fillFrom(holder: Value, key: string, node: Node): void {
    const field = holder.shape == Shape.Struct ? holder.type!.fieldNamed(key) : null;
    if (field !== null && hasForm(node, <Form>field.type.form))
      this.put(holder, key, Value.read(node, field.type, key));
  }

  /** This adds the token of the service account to a pod, as nearly every cluster does. */
  mountToken(pod: Value): void {
    const spec = pod.child("spec");
    const containers = containersOf(spec);
    for (let i = 0; i < containers.length; i++) {
      if (containers[i].child("volumeMounts").children.has(TOKEN_PATH)) continue;
      const mount = `{"name":"kube-api-access-bcdfg","readOnly":true,"mountPath":"${TOKEN_PATH}"}`;
      this.append(containers[i], "volumeMounts", TOKEN_PATH, mount);
      this.append(spec, "volumes", TOKEN_PATH, TOKEN_VOLUME);
    }
  }

  private fillObject(object: Value): void {
    this.fill(object, "spec", "{}");
    const kind = this.kind;
    const spec = object.child("spec");
    if (kind == "Pod") this.fillAdmittedPod(object, spec);
    else if (kind == "Job") this.fillJob(object, spec);
    else if (kind == "CronJob") this.fill(spec, "suspend", "false");
    else if (kind == "Service") this.fillService(spec);
    else if (kind == "NetworkPolicy") this.fillPolicyTypes(spec);
    else if (kind == "ReplicationController")
      this.copy(spec.at("template.metadata.labels"), object.child("metadata"), "labels");
    else if (kind == "DaemonSet") this.fillDaemonSet(object, spec);
    else if (kind == "HorizontalPodAutoscaler") this.fillAutoscaler(spec);
    else if (kind == "Ingress" && !object.at("metadata.annotations").children.has("kubernetes.io/ingress.class"))
      mayHave(spec, "ingressClassName", "the cluster's default class");
    else if (kind == "PersistentVolumeClaim") mayHave(spec, "storageClassName", "the cluster's default class");
    else if (kind == "LimitRange") this.fillLimits(spec.child("limits").items);
    else if (kind.endsWith("RoleBinding")) this.fillSubjects(object.child("subjects").items);
    else if (kind == "CustomResourceDefinition") this.fillNames(spec.child("names"));
    else if (kind == "Node") this.fillNode(spec);
    else if (kind == "CertificateSigningRequest") mayHave(spec, "username uid groups extra", "the user");
    if (kind.startsWith("PersistentVolume") || kind == "VolumeAttributesClass")
      willHave(object.child("metadata"), "finalizers");
  }

  private fillAdmittedPod(pod: Value, spec: Value): void {
    const containers = containersOf(spec);
    for (let i = 0; i < containers.length; i++) {
      // The server turns the old annotation into the field.
      if (!pod.at("metadata.annotations").children.has(APPARMOR + containers[i].child("name").text)) continue;
      this.fill(containers[i], "securityContext", "{}");
      mayHave(containers[i].child("securityContext"), "appArmorProfile");
    }
    willHave(spec, "priority preemptionPolicy");
    const tolerations = spec.child("tolerations").items;
    for (let i = 0; i < DEFAULT_TOLERATIONS.length; i++) {
      const key = DEFAULT_TOLERATIONS[i];
      let isTolerated = false;
      for (let j = 0; j < tolerations.length; j++) {
        const own = tolerations[j].child("key");
        const effect = tolerations[j].child("effect");
        if ((own.isAbsent || own.is(key)) && (effect.isAbsent || effect.is("NoExecute"))) isTolerated = true;
      }
      const added = `{"key":"${key}","operator":"Exists","effect":"NoExecute","tolerationSeconds":300}`;
      if (!isTolerated) this.append(spec, "tolerations", key, added);
    }
  }

  private fillJob(job: Value, spec: Value): void {
    this.fill(spec, "backoffLimit", spec.child("backoffLimitPerIndex").isAbsent ? "6" : "2147483647");
    this.fill(
      spec,
      "podReplacementPolicy",
      spec.child("podFailurePolicy").isAbsent ? '"TerminatingOrFailed"' : '"Failed"',
    );
    const template = spec.child("template");
    const isManual = spec.child("manualSelector").is("true");
    this.fill(template, "metadata", "{}");
    if (!isManual) {
      spec.children.delete("selector");
      willHave(spec, "selector");
      this.fill(template.child("metadata"), "labels", "{}");
      willHave(template.at("metadata.labels"), JOB_LABELS);
    }
    const metadata = job.child("metadata");
    if (metadata.child("labels").children.size == 0 && template.at("metadata.labels").isSet)
      metadata.children.set("labels", template.at("metadata.labels"));
  }

  private fillDaemonSet(daemonSet: Value, spec: Value): void {
    if (spec.at("updateStrategy.type").isAbsent || spec.at("updateStrategy.type").is("RollingUpdate")) {
      this.fill(spec, "updateStrategy", "{}");
      this.fill(spec.child("updateStrategy"), "rollingUpdate", "{}");
    }
    this.fill(daemonSet.child("metadata"), "annotations", "{}");
    willHave(daemonSet.at("metadata.annotations"), "deprecated.daemonset.template.generation");
  }

  private fillService(spec: Value): void {
    const type = spec.child("type");
    const ports = spec.child("ports").items;
    for (let i = 0; i < ports.length; i++) {
      this.copy(ports[i].child("port"), ports[i], "targetPort");
      if (type.is("NodePort")) willHave(ports[i], "nodePort");
      else if (type.isUnknown || type.is("LoadBalancer")) mayHave(ports[i], "nodePort");
    }
    if (spec.child("sessionAffinity").is("ClientIP")) {
      this.fill(spec, "sessionAffinityConfig", "{}");
      this.fill(spec.child("sessionAffinityConfig"), "clientIP", "{}");
    } else if (!spec.child("sessionAffinity").isUnknown) {
      spec.children.delete("sessionAffinityConfig");
    }
    if (type.is("ExternalName")) return;
    willHave(spec, "clusterIP clusterIPs ipFamilies ipFamilyPolicy");
    this.fill(spec, "internalTrafficPolicy", '"Cluster"');
    if (type.is("NodePort LoadBalancer") || spec.child("externalIPs").children.size > 0)
      this.fill(spec, "externalTrafficPolicy", '"Cluster"');
    if (!type.is("LoadBalancer")) return;
    this.fill(spec, "allocateLoadBalancerNodePorts", "true");
    if (spec.child("externalTrafficPolicy").is("Local")) willHave(spec, "healthCheckNodePort");
  }

  /** A new node gets a taint until it is ready. */
  private fillNode(spec: Value): void {
    spec.children.delete("taints");
    mayHave(spec, "taints podCIDR podCIDRs");
  }

  private fillPolicyTypes(spec: Value): void {
    this.fill(spec, "policyTypes", spec.child("egress").children.size > 0 ? '["Ingress","Egress"]' : '["Ingress"]');
  }

  private fillAutoscaler(spec: Value): void {
    const cpu = '{"type":"Resource","resource":{"name":"cpu","target":{"type":"Utilization","averageUtilization":80}}}';
    this.fill(spec, "metrics", `[${cpu}]`);
    const behavior = spec.child("behavior");
    const percent = '{"type":"Percent","value":100,"periodSeconds":15}';
    this.fill(behavior, "scaleUp", "{}");
    this.fill(behavior, "scaleDown", "{}");
    this.fill(behavior.child("scaleUp"), "stabilizationWindowSeconds", "0");
    this.fill(behavior.child("scaleUp"), "policies", `[{"type":"Pods","value":4,"periodSeconds":15},${percent}]`);
    this.fill(behavior.child("scaleDown"), "policies", `[${percent}]`);
    this.fill(behavior.child("scaleUp"), "selectPolicy", '"Max"');
    this.fill(behavior.child("scaleDown"), "selectPolicy", '"Max"');
  }

  private fillLimits(limits: Value[]): void {
    for (let i = 0; i < limits.length; i++) {
      if (!limits[i].child("type").is("Container")) continue;
      this.copyEntries(limits[i], "max", "default");
      this.copyEntries(limits[i], "default", "defaultRequest");
      this.copyEntries(limits[i], "min", "defaultRequest");
    }
  }

  private copyEntries(holder: Value, from: string, to: string): void {
    const entries = holder.child(from).items;
    if (entries.length > 0) this.fill(holder, to, "{}");
    for (let i = 0; i < entries.length; i++) this.copy(entries[i], holder.child(to), entries[i].name);
  }

  private fillSubjects(subjects: Value[]): void {
    for (let i = 0; i < subjects.length; i++) {
      if (subjects[i].child("kind").is("User Group")) this.fill(subjects[i], "apiGroup", '"rbac.authorization.k8s.io"');
    }
  }

  private fillNames(names: Value): void {
    const kind = names.child("kind").text;
    this.fill(names, "singular", jsonString(lowerCase(kind)));
    this.fill(names, "listKind", jsonString(`${kind}List`));
  }

  /** `key` tells the item from those that are written. */
  private append(holder: Value, listName: string, key: string, json: string): void {
    if (holder.child(listName).isAbsent) this.fill(holder, listName, "[]");
    const list = holder.child(listName);
    if (!list.isSet) return;
    const item = Value.read(parseJson(json), list.type!.element, listName);
    this.fillIn(item);
    list.children.set(key, item);
  }
}

/** This file fills in the API server's defaults, as far as a check of an update reads them. */
import { hasVariable } from "../../kubernetes/substitution";
import { Image, isOneOf, Node, parseJson } from "../../sdk";
import { byteAt } from "../../text/ascii";
import { ByteBuffer } from "../../text/byte-buffer";
import { isSame } from "./difference";
import { containersOf, Shape, Value } from "./value";

/** The outer key names a field or a kind. A default holds only where the type has such a field. */
const CONSTANTS = `{\
"Deployment StatefulSet CSIDriver Service":{"spec":{}},\
"spec":{"dnsPolicy":"ClusterFirst","restartPolicy":"Always","securityContext":{},"terminationGracePeriodSeconds":30,\
"schedulerName":"default-scheduler","volumeMode":"Filesystem","podManagementPolicy":"OrderedReady",\
"revisionHistoryLimit":10,"strategy":{},"updateStrategy":{},"completionMode":"NonIndexed","type":"ClusterIP",\
"attachRequired":true,"volumeLifecycleModes":["Persistent"],"fsGroupPolicy":"ReadWriteOnceWithFSType"},\
"containers initContainers":{"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"},\
"livenessProbe readinessProbe startupProbe":\
{"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,"failureThreshold":3},\
"httpGet":{"path":"/","scheme":"HTTP"},"ports":{"protocol":"TCP"},"fieldRef":{"apiVersion":"v1"},\
"secret configMap downwardAPI projected":{"defaultMode":420},"serviceAccountToken":{"expirationSeconds":3600},\
"rbd":{"pool":"rbd","user":"admin","keyring":"/etc/ceph/keyring"},"iscsi":{"iscsiInterface":"default"},\
"azureDisk":{"cachingMode":"ReadWrite","fsType":"ext4","kind":"Shared"},\
"scaleIO":{"storageMode":"ThinProvisioned","fsType":"xfs"},"onPodConditions":{"status":"True"},\
"exactly firstAvailable":{"allocationMode":"ExactCount"},"roleRef":{"apiGroup":"rbac.authorization.k8s.io"},\
"Secret":{"type":"Opaque"},"StorageClass":{"reclaimPolicy":"Delete","volumeBindingMode":"Immediate"},\
"PriorityClass":{"preemptionPolicy":"PreemptLowerPriority"}}`;

function bytesOf(node: Node): string {
  const bytes = new ByteBuffer(node.dataSize);
  for (let i = 0; i < node.dataSize; i++) bytes.addCodePoint(byteAt(node.data + i));
  return bytes.toString();
}

export class Defaults {
  private readonly constants: Node[] = parseJson(CONSTANTS).entries();
  /** The record of what the applier owns may include defaults, so a value that equals its default counts as one. */
  disowns: bool = false;

  constructor(
    protected readonly kind: string,
    /** Flux moves a Secret's `stringData` into `data` itself, and so comes to own those entries. */
    private readonly ownsStringData: bool,
  ) {}

  fillIn(value: Value): void {
    if (value.shape == Shape.Struct) {
      for (let i = 0; i < this.constants.length; i++) {
        if (!isOneOf(value.name, this.constants[i].key)) continue;
        for (let entry = this.constants[i].firstChild; entry !== null; entry = entry!.next)
          this.fillFrom(value, entry.key, entry);
      }
      this.fillDerived(value);
    }
    const items = value.items;
    for (let i = 0; i < items.length; i++) this.fillIn(items[i]);
  }

  /** These defaults depend on other fields, so a stored one may differ from what the new version would get. */
  private fillDerived(value: Value): void {
    const name = value.name;
    if (isOneOf(name, "containers initContainers")) this.fillPullPolicy(value, "image", "imagePullPolicy");
    else if (name == "image") this.fillPullPolicy(value, "reference", "pullPolicy");
    else if (name == "volumes" && value.children.size == 1) this.fill(value, "emptyDir", "{}");
    else if (value.child("allocationMode").is("ExactCount")) this.fill(value, "count", "1");
    else if (name == "tolerations" && this.kind.startsWith("ResourceClaim")) this.fill(value, "operator", '"Equal"');
    else if (isOneOf(name, "strategy updateStrategy")) this.fillStrategy(value);
    else if (name == "Secret") this.moveStringData(value);
    else if (name == "spec") this.fillSpec(value);
  }

  private fillSpec(spec: Value): void {
    this.mirror(spec, "serviceAccountName", "serviceAccount");
    const kind = this.kind;
    if (kind == "Pod" && spec.children.has("containers")) this.fillPod(spec);
    else if (kind == "PersistentVolumeClaim") this.fillSource(spec);
    else if (kind == "ReplicationController") this.copy(spec.at("template.metadata.labels"), spec, "selector");
    else if (kind == "Job") {
      const parallelism = spec.child("parallelism");
      if (parallelism.isUnknown && spec.child("completions").isAbsent) spec.ignore("completions");
      if (parallelism.isAbsent || (this.disowns && parallelism.amount == 1)) this.fill(spec, "completions", "1");
      this.fill(spec, "parallelism", "1");
    }
  }

  /** The server drops a `dataSource` of any other kind, and without a feature gate, a source in another namespace. */
  private fillSource(claim: Value): void {
    const source = claim.child("dataSource");
    const kind = `${source.child("apiGroup").text}/${source.child("kind").text}`;
    const isKept = isOneOf(kind, "/PersistentVolumeClaim snapshot.storage.k8s.io/VolumeSnapshot");
    if (source.node.isMap() && !isKept && claim.child("dataSourceRef").isAbsent) {
      if (source.child("kind").isSet && !source.child("apiGroup").isUnknown) claim.children.delete("dataSource");
      else claim.ignore("dataSource");
    }
    if (claim.at("dataSourceRef.namespace").isSet) claim.ignore("dataSource dataSourceRef");
    this.mirror(claim, "dataSourceRef", "dataSource");
  }

  /** A pod gets these, and a template does not. */
  private fillPod(spec: Value): void {
    this.fill(spec, "enableServiceLinks", "true");
    const grace = spec.child("terminationGracePeriodSeconds");
    if (grace.amount < 0) grace.amount = 1;
    this.fill(spec, "serviceAccountName", '"default"');
    const containers = containersOf(spec);
    for (let i = 0; i < containers.length; i++) {
      const resources = containers[i].child("resources");
      const limits = resources.child("limits").items;
      if (limits.length > 0) this.fill(resources, "requests", "{}");
      for (let j = 0; j < limits.length; j++) this.copy(limits[j], resources.child("requests"), limits[j].name);
      const ports = containers[i].child("ports").items;
      for (let j = 0; spec.child("hostNetwork").isSet && j < ports.length; j++)
        this.copy(ports[j].child("containerPort"), ports[j], "hostPort");
    }
  }

  private fillPullPolicy(holder: Value, imageKey: string, key: string): void {
    const reference = holder.child(imageKey);
    const image = Image.split(reference.text);
    const isValid = Image.parse(reference.text) !== null;
    const isLatest = isValid && (image.tag == "latest" || (image.tag == "" && image.digest == ""));
    const isOpen = reference.isUnknown || hasVariable(reference.text);
    if (isOpen && holder.child(key).isAbsent) holder.ignore(key);
    else this.fill(holder, key, isLatest ? '"Always"' : '"IfNotPresent"');
  }

  private fillStrategy(strategy: Value): void {
    const type = strategy.child("type");
    // A StatefulSet that names the type gets no parameters for it.
    if (type.isAbsent || (type.is("RollingUpdate") && this.kind == "Deployment"))
      this.fill(strategy, "rollingUpdate", "{}");
    this.fill(strategy, "type", '"RollingUpdate"');
    const parameters = strategy.child("rollingUpdate");
    if (this.kind == "StatefulSet") this.fill(parameters, "partition", "0");
    if (this.kind != "Deployment") return;
    this.fill(parameters, "maxSurge", '"25%"');
    this.fill(parameters, "maxUnavailable", '"25%"');
  }

  private moveStringData(secret: Value): void {
    const plain = secret.child("stringData");
    secret.children.delete("stringData");
    if (plain.isAbsent) return;
    this.fill(secret, "data", "{}");
    const data = secret.child("data");
    if (plain.isUnknown || plain.hasStray) data.hasStray = true;
    const entries = plain.items;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      entry.text = entry.isSet ? bytesOf(entry.node) : "";
      entry.isOwned = this.ownsStringData;
      data.children.set(entry.name, entry);
    }
  }

  /** The server keeps the two fields alike, and the first wins. */
  private mirror(holder: Value, first: string, second: string): void {
    this.copy(holder.child(second), holder, first);
    this.copy(holder.child(first), holder, second);
  }

  protected copy(source: Value, holder: Value, key: string): void {
    if (source.isAbsent || !holder.isSet) return;
    const copy = source.copyTo(source.node);
    const keys = source.children.keys();
    for (let i = 0; i < keys.length; i++) this.copy(source.children.get(keys[i]), copy, keys[i]);
    this.put(holder, key, copy);
  }

  fill(holder: Value, key: string, json: string): void {
    this.fillFrom(holder, key, parseJson(json));
  }

  protected fillFrom(holder: Value, key: string, node: Node): void {
    const field = holder.shape == Shape.Struct ? holder.type!.fieldNamed(key) : null;
    if (field !== null) this.put(holder, key, Value.read(node, field.type, key, true));
  }

  protected put(holder: Value, key: string, value: Value): void {
    const present = holder.child(key);
    if (present.isAbsent || (present.shape == Shape.List && present.children.size == 0)) {
      value.node = holder.node.get(key);
      // The applier owns a field that it has set to null or left empty, but not what the server puts inside.
      disown(value);
      value.isOwned = holder.children.has(key) && present.isOwned;
      value.isDefault = true;
      holder.children.set(key, value);
    } else if (this.disowns && isSame(present, value)) disown(present);
  }
}

export function disown(value: Value): void {
  value.isOwned = false;
  const items = value.items;
  for (let i = 0; i < items.length; i++) disown(items[i]);
}

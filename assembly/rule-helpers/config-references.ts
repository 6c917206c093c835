/** This file lists the ConfigMaps and Secrets without which a pod does not start. */
import { Node, Pod, select } from "../sdk";

export class ConfigReference {
  constructor(
    /** The kind is `ConfigMap` or `Secret`. */
    readonly kind: string,
    readonly name: Node,
    /** These are the keys that it picks, if any. */
    readonly keys: Node[],
    /** This says how a message names the container or volume. */
    readonly user: string,
  ) {}
}

export function requiredReferences(pod: Pod): ConfigReference[] {
  const references: ConfigReference[] = [];
  for (let i = 0; i < pod.containers.length; i++) {
    const node = pod.containers[i].node;
    if (!node.has("env") && !node.has("envFrom")) continue;
    const user = pod.containers[i].label;
    add(references, "ConfigMap", select(node, "envFrom[].configMapRef"), user);
    add(references, "Secret", select(node, "envFrom[].secretRef"), user);
    add(references, "ConfigMap", select(node, "env[].valueFrom.configMapKeyRef"), user);
    add(references, "Secret", select(node, "env[].valueFrom.secretKeyRef"), user);
  }
  const volumes = pod.volumes;
  for (let i = 0; i < volumes.length; i++) {
    const user = pod.volumeLabel(volumes[i]);
    add(references, "ConfigMap", [volumes[i].get("configMap")], user);
    add(references, "Secret", [volumes[i].get("secret")], user);
    add(references, "ConfigMap", select(volumes[i], "projected.sources[].configMap"), user);
    add(references, "Secret", select(volumes[i], "projected.sources[].secret"), user);
  }
  return references;
}

function add(references: ConfigReference[], kind: string, sources: Node[], user: string): void {
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (!source.isMap() || (source.has("optional") && !source.get("optional").isFalse())) continue;
    const keys = source.has("key") ? [source.get("key")] : select(source, "items[].key");
    references.push(new ConfigReference(kind, source.get("secretName").or(source.get("name")), keys, user));
  }
}

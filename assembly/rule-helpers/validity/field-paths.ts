/** This file lists where one part of the API turns up in objects of several kinds. */
import { Node, Resource } from "../../sdk";
import { Fields } from "./fields";
import { isStored } from "./kinds";

export const PROBES = "livenessProbe|readinessProbe|startupProbe";
export const CONTROLLERS = "Deployment ReplicaSet StatefulSet DaemonSet ReplicationController";

/** This gives the probes and lifecycle hooks of containers. */
export function handlersOf(containers: Fields): Fields {
  return containers.at(PROBES).and(hooksOf(containers));
}

export function hooksOf(containers: Fields): Fields {
  return containers.at("lifecycle.postStart|preStop");
}

export function jobSpecs(object: Fields): Fields {
  return object.inKind("Job").at("spec").and(object.inKind("CronJob").at("spec.jobTemplate.spec"));
}

export function claimSpecs(object: Fields): Fields {
  return object
    .inKind("PersistentVolumeClaim")
    .at("spec")
    .and(object.inKind("StatefulSet").at("spec.volumeClaimTemplates[].spec"))
    .and(object.volumes.at("ephemeral.volumeClaimTemplate.spec"));
}

export function networkPolicyRules(object: Fields): Fields {
  return object.inKind("NetworkPolicy").at("spec.ingress[]|egress[]");
}

/** The beta versions of Ingress have another shape. */
export function ingressSpec(object: Fields): Fields {
  return object.inKind("Ingress").where("apiVersion", "networking.k8s.io/v1").at("spec");
}

export function ingressBackends(spec: Fields): Fields {
  return spec.at("defaultBackend").and(spec.at("rules[].http.paths[].backend"));
}

export function podAffinityTerms(pods: Fields): Fields {
  const affinities = pods.at("affinity.podAffinity|podAntiAffinity");
  return affinities
    .at("requiredDuringSchedulingIgnoredDuringExecution[]")
    .and(affinities.at("preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm"));
}

/** This gives the terms that select nodes, in pods and in volumes. */
export function nodeSelectorTerms(object: Fields): Fields {
  const affinity = object.pods.at("affinity.nodeAffinity");
  return affinity
    .at("requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]")
    .and(affinity.at("preferredDuringSchedulingIgnoredDuringExecution[].preference"))
    .and(object.inKind("PersistentVolume").at("spec.nodeAffinity.required.nodeSelectorTerms[]"));
}

/** This gives the metadata of the object and of its pod templates. */
export function metadataOf(resource: Resource, object: Fields): Fields {
  const maps: Node[] = isStored(resource) ? [resource.metadata] : [];
  const pods = resource.pods;
  for (let i = 0; i < pods.length; i++) {
    if (pods[i].metadata !== resource.metadata) maps.push(pods[i].metadata);
  }
  return object.over(maps);
}

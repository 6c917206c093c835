/** This file reads the Secrets that register clusters and repositories with Argo CD. */
import { decodeBase64, holdsVariable, Matches, Others, Resource, select } from "../sdk";

export const TYPE_LABEL = "argocd.argoproj.io/secret-type";
/** This stands for a value that is encrypted, or filled in later. */
export const UNREADABLE = "*";
export const OWN_SERVER = "https://kubernetes.default.svc";
export const OWN_CLUSTER = "in-cluster";

/** Secrets operators take the labels of the Secret from these places, or copy those of their own resource. */
const LABELS_OF_PRODUCTS = `\
metadata.labels spec.target.template.metadata.labels spec.externalSecretSpec.target.template.metadata.labels \
spec.template.metadata.labels spec.secretTemplates[]|secretObjects[]|destination.labels`;

/** This says whether an operator makes such a Secret, whose contents cannot be known. It needs `@reads any`. */
export function isSecretGenerated(type: string, namespace: string, others: Others): bool {
  return others.withKey("any", namespace, generatedTypes, type).isFoundInAnySet();
}

function generatedTypes(resource: Resource): string[] {
  const types: string[] = [];
  const paths: string[] = resource.isBuiltIn() ? [] : LABELS_OF_PRODUCTS.split(" ");
  for (let i = 0; i < paths.length; i++) {
    const labels = select(resource.root, paths[i]);
    for (let j = 0; j < labels.length; j++) {
      if (labels[j].has(TYPE_LABEL)) types.push(labels[j].get(TYPE_LABEL).text);
    }
  }
  return types;
}

export function withoutFinalSlashes(server: string): string {
  let end = server.length;
  while (server.charAt(end - 1) == "/") end--;
  return server.substring(0, end);
}

/** SOPS writes `ENC[…]` in place of a value. */
export function valueIn(secret: Resource, key: string): string {
  const plain = secret.root.get("stringData", key);
  const value = plain.exists() ? plain.scalar : decodeText(secret.root.get("data", key).text);
  return holdsVariable(value) || value.startsWith("ENC[") ? UNREADABLE : value;
}

function decodeText(base64: string): string {
  const decoded = decodeBase64(base64);
  if (decoded === null) return UNREADABLE;
  const bytes = new Uint8Array(decoded.length);
  for (let i = 0; i < decoded.length; i++) bytes[i] = decoded.charCodeAt(i);
  return String.UTF8.decode(bytes.buffer);
}

/** `field` is `server` or `name`. */
export function clustersWith(field: string, value: string, namespace: string, others: Others): Matches {
  return others.withKey("Secret", namespace, clusterKeys, clusterKey(field, value), `${TYPE_LABEL}=cluster`);
}

function clusterKey(field: string, value: string): string {
  return `${field} ${field == "server" ? withoutFinalSlashes(value) : value}`;
}

function clusterKeys(secret: Resource): string[] {
  if (!secret.labels.get(TYPE_LABEL).is("cluster")) return [];
  return [clusterKey("server", valueIn(secret, "server")), clusterKey("name", valueIn(secret, "name"))];
}

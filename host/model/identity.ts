/** Says which findings are the same. assembly/engine/ decides the stable path and the detail. */
import type { ObjectId } from "./records.ts";
import type { Finding } from "./results.ts";

/** This tells a finding from all others, however lines move and however its message is worded. */
export interface FindingKey {
  /** It is absent for an object of a cluster or of standard input in a baseline. */
  file?: string;
  object: Pick<ObjectId, "kind" | "namespace" | "name">;
  rule: string;
  /** This is the stable path, or the JSON pointer in a run that did not ask for identities. */
  at: string;
  /** This tells apart the findings of one rule at one path. */
  detail?: string;
}

/** Gives a label such as `Deployment shop/web`. */
export function objectLabel({ kind, namespace, name }: FindingKey["object"]): string {
  return `${kind} ${[namespace, name].filter(Boolean).join("/")}`.trimEnd();
}

/** Gives a label such as `Deployment shop/web`. */
export function labelOf({ kind, namespace, name = "" }: ObjectId): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`.trimEnd();
}

/** A kustomization's object goes by the name that its source gives it, which all overlays share. */
export function identityOf({ file, object, writtenName, rule, stablePath, path, detail }: Finding): FindingKey {
  const { kind, namespace, name } = { ...object, ...writtenName };
  return {
    file,
    object: { kind, namespace: namespace || undefined, name: name || undefined },
    rule,
    at: stablePath ?? path,
    detail,
  };
}

export function keyOf({ file, object, rule, at, detail }: FindingKey): string {
  return JSON.stringify([file ?? "", object.kind, object.namespace ?? "", object.name ?? "", rule, at, detail]);
}

/** All the findings of one rule in one object share this, so it outlives an edit that moves a field. */
export function ruleKeyOf(finding: Finding): string {
  return keyOf({ ...identityOf(finding), at: "", detail: undefined });
}

/** Two evaluations of the very same text give a finding the same one. List items without a name differ in it too. */
export function occurrenceOf(finding: Finding): string {
  return JSON.stringify([finding.file, finding.object, finding.rule, finding.path, finding.message]);
}

/** Findings that share this would fill the same lines of a report, whichever module or rendering gave them. */
export function repeatKeyOf(finding: Finding): string {
  const { rule, file, line, column, sourceKey } = finding;
  return `${line}:${column} ${sourceKey ? JSON.stringify([file, rule, sourceKey]) : occurrenceOf(finding)}`;
}

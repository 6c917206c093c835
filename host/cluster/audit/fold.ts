/** Makes one finding, on the top owner, of a fault that a workload shares with what is made from it. */
import type { Finding, HiddenFinding, Results } from "../../model/results.ts";
import type { AuditedObject } from "./audited-object.ts";
import type { Inventory } from "./inventory.ts";

/** This matches all before a pod template, so that a field has one path in the template and in the pod. */
const ABOVE_TEMPLATE = /^(?:.*\.)?\w*[tT]emplate\.(?=spec\b|metadata\b)/;

function labelOf({ kind, namespace, name }: Finding["object"]): string {
  return [namespace, kind, name].filter(Boolean).join("/");
}

/** A controller makes many like objects of these kinds. */
const REPLICA_KINDS = ["Pod", "ReplicaSet", "ReplicationController", "Job"];

interface Occurrence {
  finding: Finding | HiddenFinding;
  audited: AuditedObject;
  /** The object comes first, and its top owner last. */
  chain: AuditedObject[];
  path: string;
  /** This is `path` from the innermost template on. */
  place: string;
  /** Admission denies this finding, or one that it stands for. */
  isDenied: boolean;
}

function movedToTopOwner({ finding, audited, chain, path: stablePath, isDenied }: Occurrence): Finding | HiddenFinding {
  const { rule, severity, message, help, path, detail, value, fails } = finding;
  const top = chain.at(-1) as AuditedObject;
  const isBelow = audited !== top;
  return {
    ...{ rule, severity, message, help, path, detail, value, fails, isDenied },
    file: labelOf(top.object),
    object: top.object,
    uid: top.uid,
    foundIn: isBelow ? audited.object : undefined,
    stablePath: isBelow ? `${audited.object.kind}:${stablePath}` : stablePath,
    ...("hiding" in finding && { hiding: { ...finding.hiding, isDenied } }),
  };
}

/** Both occurrences are of one rule, under one top owner. */
function represents(first: Occurrence, later: Occurrence): boolean {
  if (first.audited === later.audited) return false;
  const isSamePlace = first.place === later.place;
  // An owner may hold a whole spec under any name, as a RayJob holds its RayCluster's.
  if (later.chain.includes(first.audited))
    return isSamePlace || (later.path.startsWith("spec.") && first.path.endsWith(later.path.slice("spec".length)));
  const areReplicas = [first, later].every(({ audited }) => REPLICA_KINDS.includes(audited.object.kind));
  return isSamePlace && (areReplicas || first.finding.message === later.finding.message);
}

/** The highest object that shows a fault represents it, and among equals the first by name does. */
function representatives(occurrences: Occurrence[]): Occurrence[] {
  const nameOf = ({ audited }: Occurrence): string => audited.object.name ?? "";
  occurrences.sort(
    (a, b) => a.chain.length - b.chain.length || Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)),
  );
  const chosen: Occurrence[] = [];
  for (const occurrence of occurrences) {
    const covering = chosen.filter((first) => represents(first, occurrence));
    for (const representative of covering) representative.isDenied ||= occurrence.isDenied;
    if (covering.length === 0) chosen.push(occurrence);
  }
  return chosen;
}

export function foldOntoOwners(results: Results, inventory: Inventory): void {
  const groups = new Map<string, Occurrence[]>();
  for (const finding of [...results.findings, ...results.hidden]) {
    const audited = inventory.objectNamed(finding.object);
    if (audited.isSkipped) continue;
    const chain = inventory.ownerChainOf(audited);
    const { uid, object } = chain.at(-1) as AuditedObject;
    const { rule, stablePath: path = finding.path, isDenied = false } = finding;
    const key = `${rule} ${uid ?? JSON.stringify(object)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push({ finding, audited, chain, path, place: path.replace(ABOVE_TEMPLATE, ""), isDenied });
  }
  const folded = [...groups.values()].flatMap(representatives).map(movedToTopOwner);
  results.findings = folded.filter((finding) => !("hiding" in finding));
  results.hidden = folded.filter((finding) => "hiding" in finding);
  results.annotations = results.annotations.flatMap(({ object, ...ignore }) => {
    const top = object && inventory.ownerChainOf(inventory.objectNamed(object)).at(-1);
    return top ? [{ ...ignore, file: labelOf(top.object), line: undefined, column: undefined }] : [];
  });
}

/** Makes one finding, on the top owner, of a fault that a workload shares with what is made from it. */
import type { Finding, HiddenFinding, Results } from "../../model/results.ts";
import type { Inventory } from "./inventory.ts";
import type { Member } from "./member.ts";

/** All before a pod template, so that a field has one path in the template and in the pod. */
const ABOVE_TEMPLATE = /^(?:.*\.)?\w*[tT]emplate\.(?=spec\b|metadata\b)/;

function labelOf({ kind, namespace, name }: Finding["object"]): string {
  return [namespace, kind, name].filter(Boolean).join("/");
}

/** Of which a controller makes many alike. */
const REPLICA_KINDS = ["Pod", "ReplicaSet", "ReplicationController", "Job"];

interface Occurrence {
  finding: Finding | HiddenFinding;
  member: Member;
  /** The member, then its owners. */
  line: Member[];
  path: string;
  /** `path` from the innermost template on. */
  place: string;
  /** For this finding, or one that it stands for. */
  isDenied: boolean;
}

function onTop({ finding, member, line, path: stablePath, isDenied }: Occurrence): Finding | HiddenFinding {
  const { rule, severity, message, help, path, detail, value, fails } = finding;
  const top = line.at(-1) as Member;
  const isBelow = member !== top;
  return {
    ...{ rule, severity, message, help, path, detail, value, fails, isDenied },
    file: labelOf(top.object),
    object: top.object,
    uid: top.uid,
    foundIn: isBelow ? member.object : undefined,
    stablePath: isBelow ? `${member.object.kind}:${stablePath}` : stablePath,
    ...("hiding" in finding && { hiding: { ...finding.hiding, isDenied } }),
  };
}

/** Both are of one rule, under one top owner. */
function matchesAnyRule(first: Occurrence, later: Occurrence): boolean {
  if (first.member === later.member) return false;
  const isSamePlace = first.place === later.place;
  // An owner may hold a whole spec under any name, as a RayJob holds its RayCluster's.
  if (later.line.includes(first.member))
    return isSamePlace || (later.path.startsWith("spec.") && first.path.endsWith(later.path.slice("spec".length)));
  const areReplicas = [first, later].every(({ member }) => REPLICA_KINDS.includes(member.object.kind));
  return isSamePlace && (areReplicas || first.finding.message === later.finding.message);
}

/** Of the objects that show a fault, the highest speaks for it, and among equals the first by name. */
function representatives(occurrences: Occurrence[]): Occurrence[] {
  const nameOf = ({ member }: Occurrence): string => member.object.name ?? "";
  occurrences.sort(
    (a, b) => a.line.length - b.line.length || Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b)),
  );
  const chosen: Occurrence[] = [];
  for (const occurrence of occurrences) {
    const covering = chosen.filter((first) => matchesAnyRule(first, occurrence));
    for (const representative of covering) representative.isDenied ||= occurrence.isDenied;
    if (covering.length === 0) chosen.push(occurrence);
  }
  return chosen;
}

export function foldOntoOwners(results: Results, inventory: Inventory): void {
  const groups = new Map<string, Occurrence[]>();
  for (const finding of [...results.findings, ...results.hidden]) {
    const member = inventory.memberNamed(finding.object);
    if (member.isPassedOver) continue;
    const line = inventory.ownerChainOf(member);
    const { uid, object } = line.at(-1) as Member;
    const { rule, stablePath: path = finding.path, isDenied = false } = finding;
    const key = `${rule} ${uid ?? JSON.stringify(object)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push({ finding, member, line, path, place: path.replace(ABOVE_TEMPLATE, ""), isDenied });
  }
  const folded = [...groups.values()].flatMap(representatives).map(onTop);
  results.findings = folded.filter((finding) => !("hiding" in finding));
  results.hidden = folded.filter((finding) => "hiding" in finding);
  results.annotations = results.annotations.flatMap(({ object, ...ignore }) => {
    const top = object && inventory.ownerChainOf(inventory.memberNamed(object)).at(-1);
    return top ? [{ ...ignore, file: labelOf(top.object), line: undefined, column: undefined }] : [];
  });
}

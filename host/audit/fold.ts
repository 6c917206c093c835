/** Makes one finding, on the top owner, of a fault that a workload shares with what is made from it. */
import type { Finding, HiddenFinding, Results } from "../check/results.ts";
import type { Inventory, Member } from "./inventory.ts";

/** All before a pod template, so that a field has one path in the template and in the pod. */
const ABOVE_TEMPLATE = /^(?:.*\.)?\w*[tT]emplate\.(?=spec\b|metadata\b)/;

export function labelOf({ kind, namespace, name }: Finding["object"]): string {
  return [namespace, kind, name].filter(Boolean).join("/");
}

interface Sighting {
  finding: Finding | HiddenFinding;
  member: Member;
  top: Member;
  depth: number;
}

function faultOf({ finding, top }: Sighting): string {
  const { rule, stablePath = finding.path } = finding;
  const place = stablePath.replace(ABOVE_TEMPLATE, "");
  return JSON.stringify([top.uid ?? top.object, rule, place]);
}

function onTop({ finding, member, top }: Sighting, isDenied: boolean): Finding | HiddenFinding {
  const { rule, severity, message, help, path, stablePath = path, fails } = finding;
  const isBelow = member !== top;
  return {
    ...{ rule, severity, message, help, path, fails, isDenied },
    file: labelOf(top.object),
    object: top.object,
    uid: top.uid,
    foundIn: isBelow ? member.object : undefined,
    stablePath: isBelow ? `${member.object.kind}:${stablePath}` : stablePath,
    ...("hiding" in finding && { hiding: { ...finding.hiding, isDenied } }),
  };
}

/**
 * Of the objects that show a fault, the highest speak for it. The top owner may have it several times, as in two
 * worker groups; of those below it, the first by name stands for its likes.
 */
function spokesmen(sightings: Sighting[]): Sighting[] {
  const first = sightings.reduce((best, other) => {
    const order =
      other.depth - best.depth || (other.member.object.name ?? "").localeCompare(best.member.object.name ?? "");
    return order < 0 ? other : best;
  });
  return sightings.filter(({ member }) => member === first.member);
}

/** `isDenied` says whether admission would refuse the object that a finding is in. */
export function foldOntoOwners(results: Results, inventory: Inventory, isDenied: (finding: Finding) => boolean): void {
  const faults = new Map<string, Sighting[]>();
  for (const finding of [...results.findings, ...results.hidden]) {
    const line = inventory.lineOf(inventory.memberNamed(finding.object));
    if (line[0]?.isPassedOver) continue;
    const sighting = { finding, member: line[0] as Member, top: line.at(-1) as Member, depth: line.length };
    const fault = faultOf(sighting);
    if (!faults.has(fault)) faults.set(fault, []);
    faults.get(fault)?.push(sighting);
  }
  const folded = [...faults.values()].flatMap((sightings) => {
    const chosen = spokesmen(sightings);
    const isDeniedBelow = sightings.some((other) => other.member !== chosen[0]?.member && isDenied(other.finding));
    return chosen.map((sighting) => onTop(sighting, isDeniedBelow || isDenied(sighting.finding)));
  });
  results.findings = folded.filter((finding) => !("hiding" in finding));
  results.hidden = folded.filter((finding) => "hiding" in finding);
  results.hasFailed = results.findings.some(({ fails }) => fails);
  results.annotations = results.annotations.flatMap(({ object, ...ignore }) => {
    const top = object && inventory.lineOf(inventory.memberNamed(object)).at(-1);
    return top ? [{ ...ignore, file: labelOf(top.object), line: undefined, column: undefined }] : [];
  });
}
